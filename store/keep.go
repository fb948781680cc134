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
	return p.write(ctx, func(tx transaction) error {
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

// Model returns a named piece of the fitted model, or nil if there is none.
func (p *Project) Model(ctx context.Context, name string) ([]byte, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var data []byte
	err := p.transact(ctx, reading, func(tx transaction) error {
		var size int
		if err := tx.row(`SELECT coalesce(sum(length(data)), 0) FROM model WHERE name = ?`, name).Scan(&size); err != nil {
			return err
		}
		var part sql.RawBytes // tens of megabytes are worth copying only once
		data = slices.Grow(data, size)
		return tx.each(`SELECT data FROM model WHERE name = ? ORDER BY part`, []any{&part},
			func() error { data = append(data, part...); return nil }, name)
	})
	return data, err
}

// SaveModel replaces a named piece of the fitted model; no data removes it. The store does not look inside.
func (p *Project) SaveModel(ctx context.Context, name string, data []byte) error {
	// Parts keep a row far below SQLite's limit, and let a quit stop the writing.
	const partSize = 4 << 20
	return p.write(ctx, func(tx transaction) error {
		err := tx.exec(`DELETE FROM model WHERE name = ?`, name)
		for at := 0; at < len(data) && err == nil; at += partSize {
			err = tx.exec(`INSERT INTO model VALUES (?, ?, ?)`, name, at/partSize, data[at:min(at+partSize, len(data))])
		}
		return err
	})
}

// write changes a part of the file that is neither text nor tree, once the file is known to be sound.
func (p *Project) write(ctx context.Context, change func(transaction) error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.transact(ctx, writing, func(tx transaction) error {
		if err := p.verify(tx); err != nil {
			return err
		}
		return change(tx)
	})
}
