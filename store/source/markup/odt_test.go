package markup

import "testing"

const odtStyleSheet = `<document-styles><styles>
	<style family="paragraph" name="Guide"><text-properties display="none"/></style>
	<style family="paragraph" name="Hint" parent-style-name="Guide"/>
	<style family="paragraph" name="Bare" list-style-name=""/>
	<style family="text" name="Shown"><text-properties display="true"/></style>
	<style family="text" name="Out"><text-properties text-line-through-style="solid"/></style>
	<style family="text" name="Up"><text-properties text-position="33% 58%"/></style>
	<style family="text" name="Greek"><text-properties font-name="Symbol"/></style>
	<outline-style name="Outline"><outline-level-style level="1" num-format="I" num-prefix="Part "/></outline-style>
	<list-style name="L"><list-level-style-number level="1" num-format="1" num-suffix="." start-value="3"/>
	<list-level-style-number level="2" num-format="a" display-levels="2" num-suffix=")"/></list-style>
	</styles></document-styles>`

func odtFile(t testing.TB, body, styles string) []byte {
	return zipped(t, "content.xml", "<document-content><body><text>"+body+"</text></body></document-content>",
		"styles.xml", styles, "Object 1/content.xml", `<math><mfrac><mn>1</mn><mn>3</mn></mfrac></math>`)
}

var odtBodies = []reading{
	{"notes and changes", `<tracked-changes><deletion><change-info>Someone</change-info><p>not</p></deletion>` +
		`</tracked-changes>
		<p>It is<s/>due<note><note-citation>1</note-citation><note-body><p>On the first.</p></note-body></note>` +
		`<annotation><p>Is it?</p></annotation> monthly.</p>`,
		"It is due monthly.|On the first.", "1 deleted passage (“not”); 1 comment (“Is it?”)"},
	{"styles", `<p style-name="Hint">Ask.<span style-name="Shown">Pay</span></p><section display="none"><p>Old.</p>` +
		`</section>
		<p><span style-name="Out">3</span>10<span style-name="Up">6</span> <span style-name="Greek">m</span>g</p>`,
		"Pay|10⁶ μg", "2 hidden passages (“Ask.”, “Old.”); 1 struck-out passage (“3”)"},
	{"numbers", `<h outline-level="1">A</h><list id="one" style-name="L"><list-item><p>B</p><p>C</p>
		<list><list-item><p>D</p></list-item></list></list-item></list><h outline-level="1" style-name="Bare">E</h>
		<list style-name="L"><list-item start-value="7"><p>F</p></list-item></list>
		<list style-name="L" continue-list="one"><list-header><p>G</p></list-header><list-item><p>H</p></list-item>` +
		`</list><h>J</h>`,
		"Part I A|3. B|C|3.a) D|E|7. F|G|4. H|Part II J", ""},
	{"forms", `<forms><form><checkbox id="c" current-state="checked" label="Pets"/>` +
		`<text id="t" current-value="two cats"/></form></forms>
		<p><control control="c"/><control control="t"/><placeholder>name</placeholder><fieldmark type="x.FORMDROPDOWN">
		<param name="Dropdown_ListEntry" value="may"/><param name="Dropdown_ListEntry" value="must"/>
		<param name="Dropdown_Selected" value="1"/></fieldmark> stay</p>`,
		"☒ Pets two cats must stay", "1 prompt of an unfilled field (“name”)"},
	{"frames", `<p>Take <frame><object href="./Object 1"/><image/></frame>.<frame name="Plan"><image/></frame>
		<frame><text-box><p>Box</p></text-box></frame><frame name="Sums"><object href="./Object 2"/></frame></p>`,
		"Take 1/3.|Box", "1 picture (“Plan”); 1 embedded object (“Sums”)"},
}

func TestODT(t *testing.T) {
	checkAll(t, func(body string) (Text, error) { return ODT(odtFile(t, body, odtStyleSheet)) }, odtBodies)
}

func FuzzODT(f *testing.F) {
	for _, r := range odtBodies {
		f.Add(r.source, odtStyleSheet)
	}
	f.Fuzz(func(t *testing.T, body, styles string) {
		text, _ := ODT(odtFile(t, body, styles))
		checkSound(t, text)
	})
}
