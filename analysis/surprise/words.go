// Package surprise finds what a corpus makes unlikely, and what it makes all but certain: misspelt
// words, odd passages and boilerplate. Nothing is judged by a model that has seen it.
//
// A rare word is either a real one, or a slip for a commoner one (the noisy channel of Kernighan,
// Church and Gale, 1990). Its odds weigh how it is spelt (spelling.go), the words one slip away
// (slip.go), how well they would suit its place (context.go), and how often this corpus makes each
// slip (channel.go). There is no dictionary.
package surprise

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/count"
	"upwrite/analysis/intern"
	"upwrite/analysis/query"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Word is a word that is likely to be an error.
type Word struct {
	Text       string      // as it is written
	Correction string      // "" if the corpus offers none
	Cause      string      // what would have happened: "e as c"
	Places     []query.Hit // in reading order
	Odds       float64     // log₂ of the model's odds that it is an error; it ranks, and is not calibrated

	ids []int32 // of its one or two words, unless it is miscoded
}

const (
	shortestSuspect, longestWord = 3, 40 // letters
	// mostUses is the most that a slip is made alike, short of a scan too bad to learn from.
	mostUses = 200
	// settingsRead is how many of a word's places are weighed.
	settingsRead = 4
)

// These were set on slips planted in the Sherlock Holmes stories. None is delicate: a fair
// change in any moves the result by a point or two.
const (
	// Models of letters and of word pairs are too sure of themselves, so their evidence is scaled down.
	trustInSpelling, trustInSetting = 0.8, 0.7
	// otherCase is the chance that a slip changes whether a word has a capital.
	otherCase = 0.05
	// garbledShare is the share of distinct words that are letters at random.
	garbledShare = 1e-3
	// Two words run together are more often a compound, as "toolbox" is, than a slip, unless one of them
	// has grammarShare of the text.
	grammarShare, notCompound = 0.002, 0.02
)

// suspect is a word, and the ways in which it could have come about.
type suspect struct {
	id      int32
	uses    []int32 // the first few, in the index's IDs
	real    float64 // the chance that a corpus like this has it so often, as a real word
	garbled float64 // the same as letters at random
	sources []source
	odds    float64
}

// source is a word, or two that were run together, that a suspect may be a slip for.
type source struct {
	first, last int32
	slip        slip
	start       int32   // of a word that was parted: where its first half stands
	chances     float64 // the places where that slip would have made the suspect
	suits       float64 // how many times better it suits the suspect's places than a new word does
	share       float64 // of the belief about the suspect
}

type proofreader struct {
	*count.Words
	counts   []int32  // by word, in distinct paragraphs
	letters  [][]rune // by word; nil for a number or a code
	company  company
	suspects []suspect
}

// Words lists the words that are likeliest to be errors, likeliest first.
func Words(ctx context.Context, words *count.Words) ([]Word, error) {
	if err := afford(words.Vocabulary); err != nil {
		return nil, err
	}
	p := &proofreader{Words: words, counts: words.Usage(words.Distinct).Counts}
	p.company = company{Index: words.Index, pairs: intern.New(len(words.Vocabulary))}
	p.letters = make([][]rune, len(p.Vocabulary))
	for id, text := range p.Vocabulary {
		p.letters[id] = lettersOf(text)
	}
	if err := p.findSources(work.Stage(ctx, 0, 0.4)); err != nil {
		return nil, err
	}
	p.weighSpellings()
	if err := p.weighSettings(work.Stage(ctx, 0.7, 0.9)); err != nil {
		return nil, err
	}
	p.weighSlips()
	miscoded, err := miscodedWords(ctx, words.Index)
	return p.locate(p.list(miscoded)), err
}

// lettersOf takes words that are mostly letters, as "l0ss" is, and "5th" and "U.S" are not.
func lettersOf(text string) []rune {
	letters, others := []rune(text), 0
	for _, r := range letters {
		if !unicode.IsLetter(r) && !unicode.IsMark(r) {
			others++
		}
	}
	if 4*others > len(letters) || len(letters) > longestWord || strings.ContainsAny(text, "._\u00ad") {
		return nil
	}
	return letters
}

// isIdeograph marks the words in which any other character makes another word, and no slip.
func isIdeograph(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.Han, r) }

func (p *proofreader) findSources(ctx context.Context) error {
	var ids []int32
	for id, letters := range p.letters {
		if letters != nil {
			ids = append(ids, int32(id))
		}
		if len(letters) >= shortestSuspect && p.counts[id] <= mostUses && !slices.ContainsFunc(letters, isIdeograph) {
			p.suspects = append(p.suspects, suspect{id: int32(id)})
		}
	}
	slices.SortStableFunc(ids, func(a, b int32) int { return int(p.counts[a] - p.counts[b]) })
	index := newNeighbours(len(ids))
	for _, id := range ids {
		index.add(id, p.letters[id])
	}
	return work.Each(ctx, len(p.suspects), 256, func(_, lo, hi int) {
		var near []int32
		for i := lo; i < hi; i++ {
			s := &p.suspects[i]
			near = index.near(near[:0], p.letters[s.id])
			p.addSources(s, near)
		}
	})
}

func (p *proofreader) addSources(s *suspect, near []int32) {
	uses, text := p.counts[s.id], p.Vocabulary[s.id]
	least := uses * uses // a slip that is made again and again needs a far commoner word
	for _, id := range near {
		if p.counts[id] < least {
			continue
		}
		slip, ways := slipBetween(p.letters[id], p.letters[s.id])
		if ways > 0 && !slip.changesNumber() {
			chances := float64(ways) * float64(p.counts[id])
			s.sources = append(s.sources, source{first: id, last: id, slip: slip, chances: chances})
		}
	}
	for at := range text {
		first, ok := p.ID(text[:at])
		if !ok || p.counts[first] < least {
			continue
		}
		if last, ok := p.ID(text[at:]); ok && p.counts[last] >= least {
			s.sources = append(s.sources, source{first: first, last: last, slip: slip{kind: joined}})
		}
	}
}

func (p *proofreader) weighSpellings() {
	var spelt [][]rune
	places := make([]int, len(p.letters))
	alphabet := map[rune]bool{}
	for id, letters := range p.letters {
		if letters != nil {
			places[id] = len(spelt)
			spelt = append(spelt, letters)
		}
		for _, r := range letters {
			alphabet[r] = true
		}
	}
	bits := spell(spelt)
	derived := p.derivations()
	for i := range p.suspects {
		s := &p.suspects[i]
		uses := float64(p.counts[s.id])
		soOften := 1 / (uses * (uses + 1)) // by Zipf's law
		bySpelling := float64(len(spelt)) * math.Exp2(-float64(bits[places[s.id]]))
		atRandom := float64(len(spelt)) * math.Pow(float64(len(alphabet)+1), -float64(len(p.letters[s.id])+1))
		s.real = soOften * (math.Pow(bySpelling, trustInSpelling) + derived[s.id])
		s.garbled = soOften * garbledShare * math.Pow(atRandom, trustInSpelling)
	}
}

func (p *proofreader) weighSettings(ctx context.Context) error {
	places := make([]*suspect, len(p.Vocabulary))
	for i := range p.suspects {
		places[p.suspects[i].id] = &p.suspects[i]
	}
	for at, id := range p.IDs {
		s := places[id]
		if s == nil {
			continue
		}
		s.uses = append(s.uses, int32(at))
		if len(s.uses) == settingsRead {
			places[id] = nil
		}
		setting := p.company.settingAt(int32(at))
		for _, source := range s.sources {
			p.company.askAbout(setting.before, source.first)
			p.company.askAbout(source.last, setting.after)
			if source.slip.kind == joined {
				p.company.askAbout(source.first, source.last)
			}
		}
	}
	if err := p.company.count(ctx, p.counts); err != nil {
		return err
	}
	return work.Each(ctx, len(p.suspects), 256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			s := &p.suspects[i]
			for i := range s.sources {
				p.weighSetting(*s, &s.sources[i])
			}
			p.addWhole(s, -1)
			p.addWhole(s, 1)
		}
	})
}

func (p *proofreader) weighSetting(s suspect, source *source) {
	if source.slip.kind == joined {
		source.chances = float64(p.company.pairs.Find(intern.Pair(source.first, source.last)).Value)
		if float64(max(p.counts[source.first], p.counts[source.last])) < grammarShare*p.company.total {
			source.chances *= notCompound
		}
	}
	evidence := 0.0
	for _, at := range s.uses {
		evidence += p.company.suits(p.company.settingAt(at), source.first, source.last, p.counts[s.id] == 1)
	}
	// A word's places are much alike, so several say little more than one.
	source.suits = math.Exp(trustInSetting * evidence / math.Sqrt(float64(len(s.uses))))
	isName, meantName := capitalised(p.Spellings[s.id]), capitalised(p.Spellings[source.first])
	if isName != meantName && p.Gaps[s.uses[0]] < word.Stop {
		source.suits *= otherCase
	}
}

// addWhole considers that a suspect and its neighbour on one side are the halves of a word.
func (p *proofreader) addWhole(s *suspect, side int32) {
	other := int32(intern.Absent)
	for _, at := range s.uses {
		between := max(at, at+side)
		if int(between) == len(p.IDs) || p.Gaps[between] == word.Link || p.Gaps[between] >= word.Stop {
			return
		}
		if other != intern.Absent && other != p.IDs[at+side] {
			return
		}
		other = p.IDs[at+side]
	}
	start := min(s.uses[0], s.uses[0]+side)
	whole, ok := p.ID(p.Vocabulary[p.IDs[start]] + p.Vocabulary[p.IDs[start+1]])
	if ok && p.letters[whole] != nil && p.counts[whole] >= p.counts[s.id]*p.counts[s.id] {
		s.sources = append(s.sources, source{
			first: whole, last: whole, slip: slip{kind: parted}, start: start, chances: float64(p.counts[whole]),
			// A real word would have that neighbour only by luck.
			suits: math.Pow(p.company.total/float64(p.counts[other]), trustInSetting),
		})
	}
}

func capitalised(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}
