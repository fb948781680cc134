package work

import (
	"iter"
	"slices"
)

// Spaced yields at most n evenly spaced numbers below total, each after its place among them.
func Spaced(total, n int) iter.Seq2[int, int] {
	n = min(n, total)
	return func(yield func(place, number int) bool) {
		for i := 0; i < n && yield(i, i*total/n); i++ {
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
	most  int
	order func(a, b T) int
	items []T
	full  bool // the first most of the items are sorted, and the last of them is the one to beat
}

// NewBest returns a Best that keeps n items.
func NewBest[T any](n int, order func(a, b T) int) Best[T] { return Best[T]{most: n, order: order} }

// Offer considers an item.
func (b *Best[T]) Offer(item T) {
	if floor, full := b.Floor(); b.most == 0 || full && b.order(item, floor) >= 0 {
		return
	}
	b.items = append(b.items, item)
	if len(b.items) == 2*b.most {
		b.Sorted()
	}
}

// Floor returns an item that a new one must come before to be kept, once there is one.
func (b *Best[T]) Floor() (floor T, ok bool) {
	if !b.full {
		return floor, false
	}
	return b.items[b.most-1], true
}

// Sorted returns the items kept, in order. They are valid until the next Offer.
func (b *Best[T]) Sorted() []T {
	slices.SortStableFunc(b.items, b.order)
	b.items = b.items[:min(len(b.items), b.most)]
	b.full = b.most > 0 && len(b.items) == b.most
	return b.items
}
