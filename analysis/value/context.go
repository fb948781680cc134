package value

import (
	"maps"
	"math"
	"slices"

	"upwrite/analysis/work"
)

// contexts measures how like the examples' are the words around a candidate, by the cosine of features weighed by
// their rarity. A model that is fitted to a few examples has nothing against a candidate among words that it has
// never seen; this has.
type contexts struct {
	rarity  []float32 // by feature
	first   []int32   // by feature: its first holder, counting from 1
	holders []holder
	// The prototypes are the examples' contexts and their mean, and then the contexts in examples without a value.
	prototypes, positive int
}

// holder is a feature's part in a prototype.
type holder struct {
	prototype, next int32
	part            float32
}

func newContexts(known, open []*choice) *contexts {
	x := &contexts{rarity: make([]float32, 1<<weightBits), first: make([]int32, 1<<weightBits)}
	counts, total := make([]int32, 1<<weightBits), 0
	for _, c := range slices.Concat(known, open) {
		total += len(c.options)
		for _, o := range c.options {
			for _, f := range o.features[:o.context] {
				counts[f.index]++
			}
		}
	}
	const rarest = 20 // so that one strange word does not outweigh the rest
	most := float32(math.Log1p(min(float64(total), rarest)))
	for index, count := range counts {
		x.rarity[index] = most
		if int(count)*rarest > total {
			x.rarity[index] = float32(math.Log1p(float64(total) / float64(count)))
		}
	}
	mean := map[uint32]float32{}
	for _, c := range known {
		for _, o := range c.options {
			if !o.right {
				continue
			}
			own := x.vector(o.description)
			x.add(own)
			for index, part := range own {
				mean[index] += part
			}
		}
	}
	x.add(mean)
	x.positive = x.prototypes
	var refused []option
	for _, c := range known {
		if !slices.ContainsFunc(c.options, func(o option) bool { return o.right }) {
			refused = append(refused, c.options...)
		}
	}
	for _, o := range work.Evenly(refused, sampleExamples) {
		x.add(x.vector(o.description))
	}
	return x
}

func (x *contexts) vector(d description) map[uint32]float32 {
	vector := map[uint32]float32{}
	for _, f := range d.features[:d.context] {
		vector[f.index] += f.strength * x.rarity[f.index]
	}
	return vector
}

// add scales a vector to length one, and makes it a prototype.
func (x *contexts) add(vector map[uint32]float32) {
	indexes := slices.Sorted(maps.Keys(vector))
	var squares float64
	for _, index := range indexes {
		squares += float64(vector[index] * vector[index])
	}
	for _, index := range indexes {
		vector[index] /= float32(math.Sqrt(squares))
		x.holders = append(x.holders, holder{int32(x.prototypes), x.first[index], vector[index]})
		x.first[index] = int32(len(x.holders))
	}
	x.prototypes++
}

// prior is a candidate's score before any weight. It is 0 at evenCosine, and falls steeply below. The constants
// keep values in other wordings of a clause, and refuse those in other events of a log.
func (x *contexts) prior(d description, scratch []float32) float32 {
	const evenCosine, steepness, floor = 0.2, 2, 0.02
	const refusal = 15 // for being nearer to a refused context: one that is much the same outweighs any score
	products := scratch[:x.prototypes]
	clear(products)
	var squares float32
	for _, f := range d.features[:d.context] {
		part := f.strength * x.rarity[f.index]
		squares += part * part
		for at := x.first[f.index]; at > 0; at = x.holders[at-1].next {
			h := x.holders[at-1]
			products[h.prototype] += part * h.part
		}
	}
	length := math.Sqrt(float64(squares))
	cosine, nearest := float64(slices.Max(products[:x.positive]))/length, float64(slices.Max(products))/length
	return float32(steepness*math.Log((cosine+floor)/evenCosine) - refusal*(nearest-cosine))
}
