package symbol

// Each table has 32 codes to a line, from 0x20. Symbol and Zapf Dingbats follow Adobe's encodings, with
// the Greek letter wherever a code also stands for a sign. In the Wingdings, the squares that forms
// use as tick boxes are all ☐, ☑ or ☒, so that one search finds them.
var (
	greek = &Font{"Symbol", []rune("" +
		" !∀#∃%&∋()∗+,−./0123456789:;<=>?" +
		"≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_" +
		"‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼�" +
		"��������������������������������" +
		"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵" +
		"ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓" +
		"◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪�⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭�")}
	dingbats = &Font{"Zapf Dingbats", []rune("" +
		" ✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟" +
		"✠✡✢✣✤✥✦✧★✩✪✫✬✭✮✯✰✱✲✳✴✵✶✷✸✹✺✻✼✽✾✿" +
		"❀❁❂❃❄❅❆❇❈❉❊❋●❍■❏❐❑❒▲▼◆❖◗❘❙❚❛❜❝❞�" +
		"❨❩❪❫❬❭❮❯❰❱❲❳❴❵������������������" +
		"�❡❢❣❤❥❦❧♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿" +
		"➀➁➂➃➄➅➆➇➈➉➊➋➌➍➎➏➐➑➒➓➔→↔↕➘➙➚➛➜➝➞➟" +
		"➠➡➢➣➤➥➦➧➨➩➪➫➬➭➮➯�➱➲➳➴➵➶➷➸➹➺➻➼➽➾�")}
	wingdings = &Font{"Wingdings", []rune("" +
		" 🖉✂✁👓🕭🕮🕯☎✆✉🖃📪📫📬📭📁📂📄🗏🗐🗄⌛🖮🖰🖲🖳🖴🖫🖬✇✍" +
		"🖎✌👌👍👎☜☞☝☟🖐☺😐☹💣☠🏳🏱✈☼💧❄🕆✞🕈✠✡☪☯ॐ☸♈♉" +
		"♊♋♌♍♎♏♐♑♒♓🙰🙵●❍■☐☐☐☐⬧⧫◆❖⬥☒⮹⌘❀✿❝❞�" +
		"⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿��������·•" +
		"▪○⭕⭕◉◎○▪☐�✦★✶✴✹✵�⌖⟡⌑�✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘" +
		"🕙🕚🕛������������������⌫⌦⮘➢⮙⮛⮈➲⮉⮋←" +
		"→↑↓↖↗↙↘⬅➔⬆⬇⬉⬈⬋⬊⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂▭▫✗✓☒☑�")}
	wingdings2 = &Font{"Wingdings 2", []rune("" +
		" �������������������������������" +
		"���������������✗✓☒☑☒☒�����������" +
		"���������⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿�" +
		"���������������������••●●○○�����" +
		"��■☐����������������������������")}
	webdings = &Font{"Webdings", []rune("" +
		" �������������������������������" +
		"��������������������������������" +
		"�✓�☐���■������●���✗�������������")}
)

// fonts are by their names in small letters and without spaces.
var fonts = map[string]*Font{
	"symbol": greek, "symbolmt": greek,
	"zapfdingbats": dingbats, "itczapfdingbats": dingbats, "monotypesorts": dingbats,
	"wingdings": wingdings, "wingdings-regular": wingdings, "wingdings2": wingdings2,
	"wingdings3": Unknown("Wingdings 3"), "webdings": webdings, "mtextra": Unknown("MT Extra"),
}
