# What the tapes share.
Set FontFamily "DejaVu Sans Mono"
Set FontSize 15
Set LineHeight 1.0
Set LetterSpacing 0
Set Padding 14
Set Width 1320
Set Height 720
Set TypingSpeed 30ms
Set WaitTimeout 60s
Set Theme { "background": "#16181d", "foreground": "#d7dae0" }
