Source screenshots/look.tape

Type `upwrite "$CONTRACTS"` Enter
Wait+Screen /510 documents/
Type "2"
Right
Wait+Screen /Perhaps meant/
Sleep 1s
Screenshot screenshots/surprises.png
Sleep 500ms

Type "4"
Wait+Screen /\d clusters/
Sleep 3s

# Name the first clusters with the names offered.
Type "c" Enter Type "c" Enter Type "c" Enter Type "c" Enter
Type "cGoverning law" Enter
Type "jc" Enter Type "c" Enter Type "c" Enter
Sleep 1s
Type "gjjjj"
Sleep 3s
Screenshot screenshots/clusters.png
Sleep 500ms

# The first questions about this name are all true instances.
Type "5cChange of control" Enter
Sleep 2s
Type "r"
Wait+Screen /Is this/
Type@1s "yyyyy"
Sleep 1s
Screenshot screenshots/review.png
Sleep 500ms

Escape
Sleep 300ms
Type "7"
Sleep 3s
Type "ogoverning" Enter
Type "+"
Sleep 2s
Screenshot screenshots/documents.png
Sleep 500ms

Enter
Sleep 2s
Screenshot screenshots/reading.png
Sleep 500ms
