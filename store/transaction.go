package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
)

type access bool

const (
	reading access = true
	writing access = false
)

// transaction is the SQL that the store needs, under one context.
type transaction struct {
	ctx      context.Context
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
}

// transact runs do in a transaction, which counts only if do succeeds. The caller holds p.mu.
func (p *Project) transact(ctx context.Context, mode access, do func(transaction) error) error {
	// Cancellation is noticed between statements. Left to database/sql, it would cost a goroutine
	// for each of them and could roll back behind our back.
	tx, err := p.db.BeginTx(context.WithoutCancel(ctx), &sql.TxOptions{ReadOnly: bool(mode)})
	if err != nil {
		return p.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // does nothing after a commit; if it fails, the journal undoes the work
	if err := do(transaction{ctx, tx, map[string]*sql.Stmt{}}); err != nil {
		return p.explain(err)
	}
	return p.explain(tx.Commit())
}

func (t transaction) exec(query string, args ...any) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	statement, ok := t.prepared[query]
	if !ok {
		var err error
		if statement, err = t.tx.Prepare(query); err != nil {
			return err
		}
		t.prepared[query] = statement
	}
	_, err := statement.Exec(args...)
	return err
}

func (t transaction) row(query string, args ...any) *sql.Row {
	return t.tx.QueryRowContext(t.ctx, query, args...)
}

// each scans every row of a query into columns, and calls visit.
func (t transaction) each(query string, columns []any, visit func() error, args ...any) error {
	rows, err := t.tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := errors.Join(t.ctx.Err(), rows.Scan(columns...)); err != nil {
			return err
		}
		if err := visit(); err != nil {
			return err
		}
	}
	return rows.Err()
}

// asJSON encodes one of the store's own records, none of which can fail to encode.
func asJSON(record any) string {
	encoded, err := json.Marshal(record)
	if err != nil {
		panic(err)
	}
	return string(encoded)
}

func fromJSON[T any](encoded string) (T, error) {
	var record T
	if err := json.Unmarshal([]byte(encoded), &record); err != nil {
		return record, damage(err.Error())
	}
	return record, nil
}
