package pdf

import "slices"

// withoutOverprints keeps one of each word that is printed over itself, which is how a font without
// a bold face gets one, and how a heading gets a shadow.
func (r row) withoutOverprints() row {
	const mostShift, lookBack = 0.2, 4 // of the height; in words
	kept := r[:0]
	for _, w := range r {
		// A narrow word may stand close beside its twin.
		reach := min(mostShift*w.height, (w.right-w.left)/2)
		recent := kept[max(0, len(kept)-lookBack):]
		twin := slices.IndexFunc(recent, func(k word) bool { return w.left-k.left <= reach && k.text == w.text })
		if twin >= 0 {
			recent[twin].bold = true
		} else {
			kept = append(kept, w)
		}
	}
	return kept
}
