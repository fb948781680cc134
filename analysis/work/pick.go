package work

import (
	"cmp"
	"iter"
	"slices"
)

// Spaced yields at most n evenly spaced numbers below total, each after its place among them.
func Spaced(total, n int) iter.Seq2[int, int] {
	n = min(n, total)
	return func(yield func(place, number int) bool) {
		for i := range n {
			if !yield(i, i*total/n) {
				return
			}
		}
	}
}

// Evenly picks at most n items from all over a list, to bound the work that is done on it.
// A list that is short enough is returned as it is.
func Evenly[T any](items []T, n int) []T { return spread(items, n, 0) }

// Midpoints is Evenly from the middle of each stretch instead of its start, so that a very small
// sample does not lean towards the first item.
func Midpoints[T any](items []T, n int) []T { return spread(items, n, 1) }

func spread[T any](items []T, n, halves int) []T {
	if len(items) <= n {
		return items
	}
	picked := make([]T, n)
	for i := range picked {
		picked[i] = items[(2*i+halves)*len(items)/(2*n)]
	}
	return picked
}

// Top returns the first n items in an order, sorted, without sorting them all. Ties keep their order.
func Top[T any](items []T, n int, order func(a, b T) int) []T {
	best := NewBest(n, order)
	for _, item := range items {
		best.Offer(item)
	}
	return best.Sorted()
}

// Best keeps the first few, in an order, of any number of items. Of ties, the earlier offered wins.
type Best[T any] struct {
	most   int
	order  func(a, b T) int
	items  []offered[T]
	offers int
	full   bool // the first most of the items are sorted, and the last of them is the one to beat
}

type offered[T any] struct {
	item T
	turn int
}

// NewBest returns a Best that keeps n items.
func NewBest[T any](n int, order func(a, b T) int) Best[T] { return Best[T]{most: n, order: order} }

// Offer considers an item.
func (b *Best[T]) Offer(item T) {
	if floor, full := b.Floor(); b.most == 0 || full && b.order(item, floor) >= 0 {
		return
	}
	b.items = append(b.items, offered[T]{item, b.offers})
	b.offers++
	if len(b.items) == 2*b.most {
		b.prune()
	}
}

// Floor returns an item that a new one must come before to be kept, once there is one.
func (b *Best[T]) Floor() (floor T, ok bool) {
	if !b.full {
		return floor, false
	}
	return b.items[b.most-1].item, true
}

func (b *Best[T]) prune() {
	slices.SortFunc(b.items, func(x, y offered[T]) int { return cmp.Or(b.order(x.item, y.item), x.turn-y.turn) })
	b.items = b.items[:min(len(b.items), b.most)]
	b.full = b.most > 0 && len(b.items) == b.most
}

// Sorted returns the items kept, in order.
func (b *Best[T]) Sorted() []T {
	b.prune()
	items := make([]T, len(b.items))
	for i, o := range b.items {
		items[i] = o.item
	}
	return items
}
