Source screenshots/look.tape
Set Width 1120
Set Height 600
Set Framerate 15

Hide
Type `upwrite "$OPTICKS"` Enter
Wait+Screen /\d chunks/
Type "/My Design in this Book" Enter
Sleep 3s
Escape
Sleep 300ms
Show
Space
Sleep 3s
Space
Sleep 400ms
Type@120ms "[[[[[[[[[[[["
Sleep 700ms
Type@120ms "]]]]]]]]]]]]]]]]]]]]"
Sleep 700ms
Type "0"
Sleep 2s
