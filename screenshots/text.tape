Source screenshots/look.tape

Type `upwrite "$OPTICKS" --project "$XDG_DATA_HOME/text.upwrite"` Enter
Wait+Screen /\d chunks/
Type "/My Design in this Book" Enter
Sleep 3s
Escape
Sleep 300ms
Right 14
Sleep 500ms
Screenshot screenshots/text.png
Sleep 500ms
