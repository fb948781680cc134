Source screenshots/look.tape

Type `upwrite "$CONTRACTS"` Enter
Wait+Screen /\d chunks/
Type "3"
Wait+Screen /\d times in/
Sleep 4s
Screenshot screenshots/phrases.png
Sleep 500ms

# Name the first clusters with the names offered, and group some of them.
Type "4"
Wait+Screen /\d clusters/
Type "c" Enter Type "jc" Enter Type "jc" Enter Type "jjc" Enter
Type "jc" Ctrl+U Type "Governing law" Enter
Sleep 1s
Type "k" Sleep 200ms Type "j"
Sleep 1s
Screenshot screenshots/clusters.png
Sleep 500ms
Type "jc" Enter Type "jc" Enter Type "jc" Enter Type "jc" Enter
Type "jc" Ctrl+U Type "Assignment" Enter
Type "jc" Enter
Type "jc" Ctrl+U Type "Termination for breach" Enter
Type "jc" Enter
Type "jc" Ctrl+U Type "Limit of liability" Enter
Type "jc" Ctrl+U Type "Disclaimer" Enter
Sleep 1s
Type "5"
Sleep 1s
Type "g   j  j  mGeneral" Enter
Sleep 1s
Type "G k mRisk" Enter
Sleep 1s
Type "gjjjj"
Sleep 2s
Screenshot screenshots/concepts.png
Sleep 500ms

Type "R"
Sleep 2s
Screenshot screenshots/review.png
Sleep 500ms

Type "6"
Wait+Screen /Flow/
Sleep 1s
Screenshot screenshots/structures.png
Sleep 500ms

Type "7"
Sleep 3s
Screenshot screenshots/documents.png
Sleep 500ms
