package vector

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"reflect"
	"slices"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

func marshal(tb testing.TB, s *Space) []byte {
	tb.Helper()
	data, err := s.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func roundTrip(t *testing.T, s *Space, x *word.Index) (*Space, bool) {
	t.Helper()
	restored, revised, err := Restore(t.Context(), x, marshal(t, s))
	if err != nil {
		t.Fatal(err)
	}
	return restored, revised
}

func TestARestoredSpaceIsExactlyTheFittedOne(t *testing.T) {
	s := fit(t, testtext.Opticks(t))
	restored, revised := roundTrip(t, s, s.Index)
	if revised || !reflect.DeepEqual(s.plain, restored.plain) || !reflect.DeepEqual(s.smooth, restored.smooth) ||
		!slices.Equal(s.graph, restored.graph) || !reflect.DeepEqual(s.Terms(200), restored.Terms(200)) {
		t.Errorf("the spaces differ; revised is %v", revised)
	}
}

func TestRestorePlacesWhatCameAndDropsWhatWent(t *testing.T) {
	kinds := len(testtext.Clauses)
	s := fit(t, testtext.Of(testtext.Leases(40)...))
	all := testtext.Of(testtext.Leases(50)...)
	var drafts []corpus.Draft
	for doc := 5; doc < len(all.Documents); doc++ {
		drafts = append(drafts, all.Draft(doc))
	}
	grown, revised := roundTrip(t, s, testtext.Words(t, corpus.New(drafts)))
	if !revised || grown.Added() != 10*kinds {
		t.Errorf("revised %v, with %d added", revised, grown.Added())
	}
	for p, paragraph := range grown.Index.Corpus.Paragraphs {
		row := grown.Row(p)
		if old, ok := s.Index.Corpus.Index(paragraph.ID); ok &&
			!reflect.DeepEqual(grown.Smooth(row), s.Smooth(s.Row(old))) {
			t.Errorf("paragraph %d has moved", paragraph.ID)
		}
		if nearest := grown.Paragraphs(int(grown.Neighbours(row)[0].Row))[0]; int(nearest)%kinds != p%kinds {
			t.Errorf("paragraph %d is beside one of another kind", paragraph.ID)
		}
	}
	if _, revised := roundTrip(t, grown, grown.Index); revised {
		t.Error("the grown space was revised again")
	}
}

func TestADamagedSpaceIsRefused(t *testing.T) {
	s := fit(t, testtext.Of(testtext.Leases(3)...))
	data := marshal(t, s)
	for _, at := range work.Spaced(len(data), 200) {
		damaged := slices.Clone(data)
		damaged[at] ^= 1
		for _, data := range [][]byte{damaged, data[:at]} {
			if _, _, err := Restore(t.Context(), s.Index, data); !errors.Is(err, ErrUnreadable) {
				t.Fatalf("damage at %d gives %v", at, err)
			}
		}
	}
}

func FuzzRestore(f *testing.F) {
	texts := []string{"the rent is due", "the rent is late", "no pets"}
	data := marshal(f, fit(f, testtext.Of(texts)))
	f.Add(data[:len(data)-crc32.Size])
	f.Add(data[:len(data)/2])
	same, grown := testtext.Words(f, testtext.Of(texts)),
		testtext.Words(f, testtext.Of(texts, []string{"no rent is due"}))
	f.Fuzz(func(t *testing.T, data []byte) {
		data = binary.NativeEndian.AppendUint32(slices.Clip(data), crc32.ChecksumIEEE(data))
		for _, x := range []*word.Index{same, grown} {
			s, _, err := Restore(t.Context(), x, data)
			if errors.Is(err, ErrUnreadable) {
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, link := range slices.Concat(s.search(s.Plain(0), Degree), s.Neighbours(0)) {
				if len(s.Paragraphs(int(link.Row))) == 0 {
					t.Fatal("a row has no paragraph")
				}
			}
		}
	})
}
