package markup

import "testing"

const hedges = `<h1>Hedges</h1><p>Cut the <b>hed</b>ge
	in late&nbsp;winter.<script>track()</script><br><br>Birds nest<br>in spring.<ul><li>Shears<li>Rake</ul>`

const hedgesRead = "Hedges|Cut the hedge in late winter.|Birds nest in spring.|Shears|Rake"

var pages = []reading{
	{"marked main part",
		`<header><a href=/>Home</a></header><nav>Menu</nav><main>` + hedges +
			`<aside>Wear gloves.</aside></main><p>Small print`,
		hedgesRead + "|Wear gloves.", "3 parts around the main text (“Home”, “Menu”, “Small print”)"},
	{"unmarked main part",
		`<title>Site</title><div><a href=/>Home</a> <a href=/a>Shop</a> <a href=/b>Help</a></div>` + hedges +
			`<div class="site-footer">Small print</div><div class=cookie-note>We count you. <button>OK</button></div>`,
		hedgesRead, "3 parts around the main text (“Home Shop Help”, “Small print”, “We count you. OK”)"},
	{"names inside the main part",
		`<div role=main>` + hedges + `<div class=sidebar>One.</div><div id=footer>Two.</div><form>Three.</form></div>`,
		hedgesRead + "|One.|Two.|Three.", ""},
	{"sections named by their headings",
		hedges + `<div id=navigation><h2>Navigation</h2>Keep right.</div><div id=share-capital>Ten shares.</div>`,
		hedgesRead + "|Navigation|Keep right.|Ten shares.", ""},
	{"a title above the article", `<h1>Walls</h1><div>Offers</div><article><p>Lay each stone on two others.</article>`,
		"Walls|Lay each stone on two others.", "1 part around the main text (“Offers”)"},
	{"text beside an article", `<main><p>Introduction.<article>A much longer account of it all.</article></main>`,
		"Introduction.|A much longer account of it all.", ""},
	{"folded panels",
		`<main><button aria-controls=a>Why?</button><p>Because.<div id=a hidden>First.</div>
		<h3><button>When?</button></h3><div style="DISPLAY: none">Second.</div><div role=tabpanel hidden>Third.</div>
		<details><summary>How?</summary>Fourth.</details><p hidden>Draft.</p><button>Print</button></main>`,
		"Why?|Because.|First.|When?|Second.|Third.|How?|Fourth.", "1 hidden passage (“Draft.”); 1 button (“Print”)"},
	{"a bare button over a panel", `<button>Who pays?</button><div hidden>You do.</div><noscript>` +
		`<p>Turn on scripts.</noscript>`,
		"Who pays?|You do.", "1 hidden passage (“Turn on scripts.”)"},
	{"how text is set",
		`<p>Up to 10<sup>6</sup> of CO<sub>2</sub> by the 4<sup>th</sup>, in <del>30</del><ins>60</ins> days,
		5 <font face=Symbol>m</font>m, <span style="font-family:'Wingdings'">&#254;</span> yes.`,
		"Up to 10⁶ of CO2 by the 4th, in 60 days, 5 μm, ☑ yes.", "1 struck-out passage (“30”)"},
	{"numbers", `<ol start=4><li><p>Rent<ol type=a><li>Due<li value=5>Late</ol><li>Repair</ol><ol class=own>` +
		`<li>Other</ol>`,
		"4. Rent|a. Due|e. Late|5. Repair|Other", ""},
	{"a filled form",
		`<p>Hurt? <input type=radio>Yes <input type=radio checked>No<p>Site: <input value=Yard>` +
			`<input type=password value=x>
		<select><option>day<option selected>night</select><textarea>It fell.</textarea>`,
		"Hurt? ☐ Yes ☒ No|Site: Yard night It fell.", ""},
	{"what is not text",
		`<p>Good <img alt=🙂> <ruby>鋏<rt>はさみ</rt></ruby><img src=a/plan.png><iframe title=Terms></iframe>`,
		"Good 🙂 鋏", "1 pronunciation guide (“はさみ”); 1 picture (“plan.png”); 1 embedded object (“Terms”)"},
	{"a formula",
		`<p>Take <math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><msup><mi>b</mi><mn>2</mn></msup></mfrac>` +
			`</math>.`,
		"Take (a+1)/b².", ""},
	{"a claim", `<div class=claim num=1><div class=claim-text>1. A gate with:<div class=claim-text>a latch.</div>` +
		`</div></div>`,
		"1. A gate with: a latch.", ""},
}

func TestHTML(t *testing.T) { checkAll(t, HTML, pages) }
