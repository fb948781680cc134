package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"
)

type access bool

const (
	reading access = true
	writing access = false
)

type impatienceKey struct{}

// Impatient returns a context in which a transaction soon fails with ErrHeld, for a caller that will try again.
func Impatient(ctx context.Context) context.Context {
	return context.WithValue(ctx, impatienceKey{}, true)
}

// patience is how long a transaction waits for another program to let go of the file.
func patience(ctx context.Context) time.Duration {
	if ctx.Value(impatienceKey{}) != nil {
		return time.Second
	}
	return 30 * time.Second
}

// transaction is the SQL that the store needs, under one context.
type transaction struct {
	ctx      context.Context
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	// format is the file's. A transaction that writes has brought it up to date.
	format int
}

// transact runs do in a transaction, which counts only if do succeeds. While another program holds
// the file it starts again, so do may run more than once. The caller holds p.mu.
func (p *Project) transact(ctx context.Context, mode access, do func(transaction) error) error {
	return p.persist(ctx, func() error { return p.attempt(ctx, mode, do) })
}

func (p *Project) persist(ctx context.Context, attempt func() error) error {
	for deadline := time.Now().Add(patience(ctx)); ; {
		known := p.known
		err := p.explain(attempt())
		if Transient(err) {
			p.known = known // so that the next try meets what this one met
		}
		if !errors.Is(err, ErrHeld) || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
		p.mu.Unlock() // others may be less patient
		time.Sleep(10 * time.Millisecond)
		p.mu.Lock()
	}
}

func (p *Project) attempt(ctx context.Context, mode access, do func(transaction) error) error {
	// Cancellation is noticed between statements. Left to database/sql, it would cost a goroutine
	// for each of them and could roll back behind our back.
	begun, err := p.db.BeginTx(context.WithoutCancel(ctx), &sql.TxOptions{ReadOnly: bool(mode)})
	if err != nil {
		return err
	}
	defer begun.Rollback() //nolint:errcheck // does nothing after a commit; if it fails, the journal undoes the work
	tx := transaction{ctx: ctx, tx: begun, prepared: map[string]*sql.Stmt{}}
	// The file may be another than was opened.
	var application int
	err = tx.row(`SELECT * FROM pragma_application_id, pragma_user_version`).Scan(&application, &tx.format)
	if err != nil {
		return err
	}
	if err := checkKind(p.path, application, tx.format); err != nil {
		return fileFailure{err}
	}
	if mode == writing && tx.format < formatVersion {
		if err := migrate(tx); err != nil {
			return err
		}
		tx.format = formatVersion
	}
	if err := do(tx); err != nil {
		return err
	}
	return begun.Commit()
}

func (t transaction) statement(query string) (*sql.Stmt, error) {
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	if statement, ok := t.prepared[query]; ok {
		return statement, nil
	}
	statement, err := t.tx.Prepare(query)
	if err == nil {
		t.prepared[query] = statement
	}
	return statement, err
}

func (t transaction) exec(query string, args ...any) error {
	_, err := t.insert(query, args...)
	return err
}

// insert runs a statement, and returns the key of the row that it added.
func (t transaction) insert(query string, args ...any) (int64, error) {
	statement, err := t.statement(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

func (t transaction) row(query string, args ...any) *sql.Row { return t.tx.QueryRow(query, args...) }

// each scans every row of a query into columns, and calls visit.
func (t transaction) each(query string, columns []any, visit func() error, args ...any) error {
	statement, err := t.statement(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return damage(err.Error())
		}
		if err := errors.Join(t.ctx.Err(), visit()); err != nil {
			return err
		}
	}
	return rows.Err()
}

// numbers returns the one column of a query.
func (t transaction) numbers(query string, args ...any) (numbers []int64, err error) {
	var number int64
	err = t.each(query, []any{&number}, func() error { numbers = append(numbers, number); return nil }, args...)
	return numbers, err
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
