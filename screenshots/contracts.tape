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
Type "c" Enter Type "c" Enter Type "c" Enter Type "jc" Enter
Type "cGoverning law" Enter
Sleep 1s
Type "k"
Sleep 1s
Screenshot screenshots/clusters.png
Sleep 500ms
Type "jc" Enter Type "c" Enter Type "c" Enter Type "c" Enter
Type "cAssignment" Enter
Type "c" Enter
Type "cTermination for breach" Enter
Type "c" Enter
Type "cLimit of liability" Enter
Type "cDisclaimer" Enter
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
