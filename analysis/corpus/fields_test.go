package corpus

import (
	"reflect"
	"slices"
	"testing"
)

func TestParagraphFieldsComeBeforeTheDocuments(t *testing.T) {
	interview := Draft{
		Name: "interview", Texts: []string{"Why?", "Because."}, IDs: []ID{1, 2},
		Fields:          []Field{{"site", "north"}, {"speaker", "several"}},
		ParagraphFields: [][]Field{{{"Speaker", "Ann"}}, nil},
	}
	c := New([]Draft{{Name: "memo", Texts: []string{"Plain."}}, interview})
	got := []string{c.Field(0, "speaker"), c.Field(1, "speaker"), c.Field(2, "speaker"), c.Field(1, "SITE")}
	if want := []string{"", "Ann", "several", "north"}; !slices.Equal(got, want) {
		t.Errorf("values are %q, want %q", got, want)
	}
	if got, want := c.Fields(1), []Field{{"Speaker", "Ann"}, {"site", "north"}}; !slices.Equal(got, want) {
		t.Errorf("fields are %v, want %v", got, want)
	}
	if got := c.ParagraphFieldNames(); !slices.Equal(got, []string{"Speaker"}) {
		t.Errorf("names are %q", got)
	}
	if !reflect.DeepEqual(c.Draft(1), interview) || c.Draft(0).ParagraphFields != nil {
		t.Errorf("drafts came back as %v and %v", c.Draft(0), c.Draft(1))
	}
}

func TestRecogniseTellsCopiesApartByTheirOwnFields(t *testing.T) {
	ann, bob := []Field{{"speaker", "Ann"}}, []Field{{"speaker", "Bob"}}
	earlier := []Draft{{Texts: []string{"Yes."}, IDs: []ID{7}, ParagraphFields: [][]Field{bob}}}
	now := []Draft{{Texts: []string{"Yes.", "Yes.", "No."}, ParagraphFields: [][]Field{ann, bob, ann}}}
	if got, want := Recognise(earlier, now, Keys{})[0], []ID{NoID, 7, NoID}; !slices.Equal(got, want) {
		t.Errorf("IDs are %v, want %v", got, want)
	}
}
