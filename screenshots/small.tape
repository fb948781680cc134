# 80×24 on a light background.
Source screenshots/look.tape
Set Width 790
Set Height 466
Set Theme { "background": "#fcfcfa", "foreground": "#28282e" }

Type `upwrite "$CONTRACTS" --project "$XDG_DATA_HOME/small.upwrite"` Enter
Wait+Screen /\d chunks/
Type "4"
Wait+Screen /\d clusters/
Type "jjjjj"
Sleep 3s
Screenshot screenshots/small-light.png
Sleep 500ms
