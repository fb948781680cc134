package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
)

// Settings returns the saved settings by name.
func (p *Project) Settings(ctx context.Context) (map[string]json.RawMessage, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	settings := map[string]json.RawMessage{}
	err := p.transact(ctx, reading, func(tx transaction) error {
		var name, value string
		return tx.each(`SELECT name, value FROM settings`, []any{&name, &value},
			func() error { settings[name] = json.RawMessage(value); return nil })
	})
	return settings, err
}

// SaveSettings saves some settings as JSON and leaves the others. Settings are outside the history.
func (p *Project) SaveSettings(ctx context.Context, settings map[string]any) error {
	return p.write(ctx, "settings", func(tx transaction) error {
		for name, value := range settings {
			encoded, err := json.Marshal(value)
			if err != nil {
				return err
			}
			if err := tx.exec(`REPLACE INTO settings VALUES (?, ?)`, name, string(encoded)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Model returns a named piece of the fitted model, or nil if there is none or it is damaged.
func (p *Project) Model(ctx context.Context, name string) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var (
		data []byte
		sum  int64 // of the whole piece, kept with each part
	)
	err := p.transact(ctx, reading, func(tx transaction) error {
		if tx.format == 1 {
			return nil
		}
		var size int
		err := tx.row(`SELECT coalesce(sum(length(data)), 0) FROM model WHERE name = ?`, name).Scan(&size)
		if err != nil {
			return err
		}
		var part sql.RawBytes // tens of megabytes are worth copying only once
		data = slices.Grow(data[:0], size)
		return tx.each(`SELECT checksum, data FROM model WHERE name = ? ORDER BY part`, []any{&sum, &part},
			func() error { data = append(data, part...); return nil }, name)
	})
	if err != nil || checksum(data) != sum {
		return nil, err
	}
	return data, nil
}

// SaveModel replaces a named piece of the model that was fitted to a text; no data removes it. The store does
// not look inside, so it saves nothing if some of that text has been erased since.
func (p *Project) SaveModel(ctx context.Context, name string, data ...[]byte) error {
	// Parts keep a row far below SQLite's limit, and let a quit stop the writing.
	const partSize = 4 << 20
	sum := checksum(data...)
	var parts [][]byte
	for _, stretch := range data {
		parts = slices.AppendSeq(parts, slices.Chunk(stretch, partSize))
	}
	return p.write(ctx, "model", func(tx transaction) error {
		var erasures int
		err := tx.row(`SELECT erasures FROM project`).Scan(&erasures)
		if err != nil || p.known.Text != nil && erasures != p.known.Text.Erasures {
			return err
		}
		err = tx.exec(`DELETE FROM model WHERE name = ?`, name)
		for i := 0; i < len(parts) && err == nil; i++ {
			err = tx.exec(`INSERT INTO model VALUES (?, ?, ?, ?)`, name, i, sum, parts[i])
		}
		return err
	})
}

// write changes a table that is neither text nor tree, unless the file is damaged or is another one by now.
func (p *Project) write(ctx context.Context, table string, change func(transaction) error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.transact(ctx, writing, func(tx transaction) error {
		now, err := readRevisions(tx)
		if err != nil {
			return err
		}
		replaced, err := p.known.diverges(tx, now)
		if replaced && err == nil {
			err = ErrReplaced
		}
		if err != nil {
			return err
		}
		if err := p.known.check(tx, freePages, table); err != nil {
			return err
		}
		return change(tx)
	})
}
