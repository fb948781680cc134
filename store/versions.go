package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// Each change to a source's text saves a new version of the source, and the old one stays for undo.
// Versions share the blocks that they have in common.

// swap is a change of text: the versions that stopped being current, and those that became so.
type swap struct {
	Out []int64 `json:"out,omitempty"`
	In  []int64 `json:"in,omitempty"`
}

func (s swap) empty() bool { return len(s.Out)+len(s.In) == 0 }

// Opening returns the first document's first paragraphs at once, for the screen to show while Load runs.
func (p *Project) Opening(ctx context.Context) ([]corpus.Draft, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var opening contents
	err := p.transact(ctx, reading, func(tx transaction) error {
		var block string
		opening = contents{}
		if tx.format == 1 {
			return nil
		}
		return tx.each(`SELECT data FROM blocks WHERE id =
			(SELECT blocks ->> 0 FROM sources WHERE current AND blocks != '[]' ORDER BY id LIMIT 1)`,
			[]any{&block}, func() error { return opening.read(block, math.MaxInt32) })
	})
	if err != nil || len(opening.drafts) == 0 {
		return nil, err
	}
	return []corpus.Draft{{Name: opening.drafts[0].Name, Texts: opening.drafts[0].Texts}}, nil
}

func sourceChecksum(s Source, reading, blocks string) int64 {
	return checksumOf([]string{s.Path, s.Name, string(s.Digest[:]), reading, blocks}, s.id)
}

func loadText(tx transaction) (*Text, error) {
	text := &Text{}
	var want int64
	err := tx.row(`SELECT next_paragraph, erasures, text_checksum FROM project`).Scan(&text.nextID, &text.Erasures,
		&want)
	if err != nil {
		return nil, err
	}
	blocksOf, err := loadSources(tx, text, want)
	if err != nil {
		return nil, err
	}
	blocks, err := loadBlocks(tx, blocksOf)
	if err != nil {
		return nil, err
	}
	held, failures := make([]contents, len(blocksOf)), make([]error, len(blocksOf))
	err = work.Each(work.Stage(tx.ctx, loadedShare, 1), len(blocksOf), 1, func(_, of, _ int) {
		for _, id := range blocksOf[of] {
			failures[of] = errors.Join(failures[of], held[of].read(blocks[id], text.nextID))
		}
	})
	if err := errors.Join(err, errors.Join(failures...)); err != nil {
		return nil, err
	}
	drafts, retired := make([][]corpus.Draft, len(held)), map[int][]Retired{}
	for of, c := range held {
		drafts[of], retired[of] = c.drafts, c.retired
	}
	text.setDocuments(drafts)
	text.setRetired(retired)
	return text, nil
}

// loadSources fills in text's sources, and returns the blocks of each.
func loadSources(tx transaction, text *Text, want int64) (blocksOf [][]int64, err error) {
	var (
		s               Source
		modified, sum   int64
		digest          []byte
		reading, listed string
	)
	err = tx.each(`SELECT id, path, name, size, modified, digest, problem, reading, blocks
		FROM sources WHERE current ORDER BY id`,
		[]any{&s.id, &s.Path, &s.Name, &s.Size, &modified, &digest, &s.Problem, &reading, &listed}, func() error {
			s.Modified = time.Unix(0, modified)
			copy(s.Digest[:], digest)
			sum += sourceChecksum(s, reading, listed)
			var readingErr error
			s.Reading, readingErr = fromJSON[Reading](reading)
			blocks, err := fromJSON[[]int64](listed)
			text.Sources, blocksOf = append(text.Sources, s), append(blocksOf, blocks)
			return errors.Join(readingErr, err)
		})
	if err == nil && sum != want {
		err = damage("its list of sources is not as it was saved")
	}
	return blocksOf, err
}

// loadedShare is how much of loading the text goes on fetching its blocks.
const loadedShare = 0.8

func loadBlocks(tx transaction, blocksOf [][]int64) (map[int64]string, error) {
	wanted := slices.Concat(blocksOf...)
	slices.Sort(wanted)
	wanted = slices.Compact(wanted)
	var (
		id, sum int64
		data    sql.RawBytes
		blocks  = make(map[int64]string, len(wanted))
	)
	err := tx.each(`SELECT blocks.id, checksum, data FROM json_each(?) JOIN blocks ON blocks.id = value`,
		[]any{&id, &sum, &data}, func() error {
			if checksum(data) == sum {
				blocks[id] = string(data)
			}
			work.Report(tx.ctx, loadedShare*float64(len(blocks))/float64(len(wanted)))
			return nil
		}, asJSON(wanted))
	if err == nil && len(blocks) != len(wanted) {
		err = damage("its text is not as it was saved")
	}
	return blocks, err
}

// saveText writes the touched sources of a text: as new versions, or else what was last seen of their files.
func saveText(tx transaction, text *Text, touched map[int]bool) (change swap, err error) {
	retired := text.retiredBySource()
	for i, of := range slices.Sorted(maps.Keys(touched)) {
		work.Report(tx.ctx, float64(i)/float64(len(touched)))
		s := text.Sources[of]
		if touched[of] {
			err = saveVersion(tx, text, s, retired[of], &change)
		} else {
			err = tx.exec(`UPDATE sources SET size = ?, modified = ?, problem = ? WHERE id = ? AND current`,
				s.Size, s.Modified.UnixNano(), s.Problem, s.id)
		}
		if err != nil {
			return change, err
		}
	}
	if err := swapVersions(tx, change); err != nil {
		return change, err
	}
	return change, tx.exec(`UPDATE project SET next_paragraph = ?, erasures = ?`, text.nextID, text.Erasures)
}

// saveVersion writes a version that is not yet current, and adds it to a swap.
func saveVersion(tx transaction, text *Text, s Source, retired []Retired, change *swap) error {
	blocks := []int64{}
	err := writeBlocks(text.Corpus, text.Corpus.Documents[s.Start:s.End], retired, func(block []byte) error {
		id, err := saveBlock(tx, block)
		blocks = append(blocks, id)
		return err
	})
	if err != nil {
		return err
	}
	old, err := tx.numbers(`SELECT version FROM sources WHERE id = ? AND current`, s.id)
	if err != nil {
		return err
	}
	reading, listed := asJSON(s.Reading), asJSON(blocks)
	version, err := tx.insert(`INSERT INTO sources VALUES (NULL, ?, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		s.id, s.Path, s.Name, s.Size, s.Modified.UnixNano(), s.Digest[:], s.Problem, reading, listed,
		sourceChecksum(s, reading, listed))
	change.Out, change.In = append(change.Out, old...), append(change.In, version)
	return err
}

func saveBlock(tx transaction, block []byte) (id int64, err error) {
	sum := checksum(block)
	same, err := tx.numbers(`SELECT id FROM blocks WHERE checksum = ?`, sum)
	if err == nil && len(same) > 0 { // binding the data costs a copy, so most blocks are spared it
		same, err = tx.numbers(`SELECT id FROM blocks WHERE checksum = ? AND data = ?`, sum, block)
	}
	switch {
	case err != nil:
		return 0, err
	case len(same) > 0:
		return same[0], nil
	}
	return tx.insert(`INSERT INTO blocks VALUES (NULL, ?, ?)`, sum, block)
}

// swapVersions carries out a swap, and starts a new revision of the text.
func swapVersions(tx transaction, change swap) error {
	var shift int64
	for current, versions := range [][]int64{change.Out, change.In} {
		sums, err := tx.numbers(`UPDATE sources SET current = ?1
			WHERE current != ?1 AND version IN (SELECT value FROM json_each(?2)) RETURNING checksum`, current, asJSON(versions))
		if err != nil {
			return err
		}
		if len(sums) != len(versions) {
			return damage("its history does not lead to its text")
		}
		for _, sum := range sums {
			shift += int64(2*current-1) * sum
		}
	}
	if err := tx.exec(`UPDATE project SET text_checksum = text_checksum + ?`, shift); err != nil {
		return err
	}
	return newRevision(tx, "text_revision")
}

// sweep deletes the versions that neither the text nor the history has, and the blocks that no version has.
func sweep(tx transaction) error {
	err := tx.exec(`DELETE FROM sources WHERE NOT current AND version NOT IN
		(SELECT atom FROM history, json_tree(history.sources) WHERE history.sources IS NOT NULL AND atom IS NOT NULL)`)
	if err != nil {
		return err
	}
	return tx.exec(`DELETE FROM blocks WHERE id NOT IN (SELECT value FROM sources, json_each(blocks))`)
}

// keptForUndo bounds the bytes of former text that the history holds, beyond as much again as the current
// text. Without it, a table whose rows all shift in each daily export would add its size every day.
var keptForUndo = 64 << 20

// forgetOldText takes the changes of text out of the oldest steps, until what is left fits keptForUndo.
// The latest step keeps its own.
func forgetOldText(tx transaction) error {
	for {
		var all, current int
		err := tx.row(`SELECT coalesce(sum(length(data)), 0), coalesce(sum(length(data)) FILTER
			(WHERE id IN (SELECT value FROM sources, json_each(blocks) WHERE current)), 0) FROM blocks`).Scan(&all, &current)
		if err != nil || all-2*current <= keptForUndo {
			return err
		}
		forgotten, err := tx.numbers(`UPDATE history SET sources = NULL WHERE step < (SELECT max(step) FROM history)
			AND step = (SELECT min(step) FROM history WHERE sources IS NOT NULL) RETURNING step`)
		if err != nil || len(forgotten) == 0 {
			return err
		}
		if err := sweep(tx); err != nil {
			return err
		}
	}
}
