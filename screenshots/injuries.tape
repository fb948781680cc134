Source screenshots/look.tape

Type `upwrite "$INJURIES" --text-column narrative` Enter
Wait+Screen /\d documents|\d rows/
Type "4"
Wait+Screen /\d clusters/
Sleep 1s
Type@150ms "c" Enter Type@150ms "c" Enter Type@150ms "c" Enter Type@150ms "c" Enter
Type@150ms "c" Enter Type@150ms "c" Enter Type@150ms "c" Enter Type@150ms "c" Enter
Sleep 1s
Type "7]]"
Sleep 1s
Type "o"
Sleep 1s
Type "year" Enter
Sleep 3s
Screenshot screenshots/trend.png
Sleep 500ms
