# A redraft of one contract: another state's law, a shorter notice, and a duty turned round.
Source screenshots/look.tape

Type `cd "$XDG_DATA_HOME"; mkdir -p known; cp "$CONTRACTS"/AURASYS* known/alliance.txt` Enter
Type `sed 's/California/Texas/; s/fifteen (15)/five (5)/; s/Zanotti shall notify Aura/Aura shall notify Zanotti/' known/alliance.txt > alliance-v2.txt` Enter
Type "upwrite known" Enter
Wait+Screen /\d chunks/
Type "M"
Sleep 1s
Type "oalliance-v2.txt" Enter
Sleep 1s
Enter
Sleep 3s
Screenshot screenshots/compare.png
Sleep 500ms
