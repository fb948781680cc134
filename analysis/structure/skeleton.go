package structure

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/work"
)

const (
	rounds = 3 // of finding a flow's members and taking their consensus
	// patience is how many seeds may fail in a row. Seeds come best first, so the rest would too.
	patience = 300
)

// findSkeletons returns the sets of documents that are built alike, largest first. A document is in one at most.
//
// The document with the closest neighbours seeds a flow, which takes in the free documents that
// correspond to it and becomes their consensus. When the seeds are used up, every document moves
// to the flow that suits it best.
func findSkeletons(ctx context.Context, documents []Sequence, options Options) ([]Structure, error) {
	s := newSkeletonSearch(documents, options)
	near, err := neighbourhoods(work.Stage(ctx, 0, 0.3), s.outlines)
	if err != nil {
		return nil, err
	}
	flows := s.seed(work.Stage(ctx, 0.3, 0.8), near)
	for range 2 {
		groups := s.assign(ctx, s.distinct(flows))
		slices.SortStableFunc(groups, func(a, b []int32) int { return len(b) - len(a) })
		flows = flows[:0]
		for _, group := range groups {
			if flow := consensus(s.outlines, group); len(group) >= options.Least && len(flow.Steps) >= 2 {
				flows = append(flows, flow)
			}
		}
	}
	flows = s.distinct(flows)
	var skeletons []Structure
	for i, group := range s.assign(ctx, flows) {
		if len(group) < options.Least {
			continue
		}
		s.use(flows[i])
		members := make([]Member, len(group))
		for m, doc := range group {
			members[m] = Member{Doc: doc, Alignment: s.align(s.outlines[doc])}
		}
		skeletons = append(skeletons, assemble(flows[i].Steps, false, members))
	}
	sortByDocuments(skeletons)
	return skeletons, ctx.Err()
}

type skeletonSearch struct {
	Options
	aligner
	outlines []outline
	holders  [][]int32 // by step: the documents that have it
	taken    []bool    // by document
	overlap  []float32 // by document; all zero between calls
}

func newSkeletonSearch(documents []Sequence, options Options) *skeletonSearch {
	n := len(documents)
	s := &skeletonSearch{
		Options:  options,
		outlines: make([]outline, n),
		taken:    make([]bool, n),
		overlap:  make([]float32, n),
	}
	for doc, sequence := range documents {
		if o := s.outline(sequence); len(o.steps) >= 2 {
			s.outlines[doc] = o
			for _, step := range o.steps {
				s.holders = grown(s.holders, step)
				s.holders[step] = append(s.holders[step], int32(doc))
			}
		}
	}
	return s
}

// seed grows flows from the densest neighbourhoods, and returns them largest first.
func (s *skeletonSearch) seed(ctx context.Context, near []neighbourhood) []Flow {
	var seeds []int32
	for doc, n := range near {
		if len(n.documents) > 0 {
			seeds = append(seeds, int32(doc))
		}
	}
	slices.SortStableFunc(seeds, func(a, b int32) int { return cmp.Compare(near[b].density, near[a].density) })

	type group struct {
		flow Flow
		size int
	}
	var groups []group
	tried, failures := make([]bool, len(near)), 0
	for i, seed := range seeds {
		if failures == patience || len(groups) == most || ctx.Err() != nil {
			break
		}
		if tried[seed] {
			continue
		}
		work.Report(ctx, float64(i)/float64(len(seeds)))
		flow, members := s.grow(seed, near[seed].documents)
		for _, doc := range members {
			tried[doc], s.taken[doc] = true, len(members) >= s.Least
		}
		failures++
		if len(members) >= s.Least {
			groups, failures = append(groups, group{flow, len(members)}), 0
		}
	}
	clear(s.taken)
	slices.SortStableFunc(groups, func(a, b group) int { return b.size - a.size })
	flows := make([]Flow, len(groups))
	for i, g := range groups {
		flows[i] = g.flow
	}
	return flows
}

func (s *skeletonSearch) grow(seed int32, neighbours []int32) (flow Flow, members []int32) {
	// Two noisy copies of a flow are further from each other than either is from the flow.
	s.use(plain(s.outlines[seed].steps))
	members = []int32{seed}
	for _, doc := range neighbours {
		if !s.taken[doc] && s.score(s.outlines[doc]) >= 0.75*s.Correspondence {
			members = append(members, doc)
		}
	}
	for range rounds {
		flow = consensus(s.outlines, members)
		if len(flow.Steps) < 2 {
			return Flow{}, nil
		}
		var next []int32
		s.followers(flow, func(doc int32, _ float64) { next = append(next, doc) })
		slices.Sort(next)
		if slices.Equal(next, members) {
			break
		}
		members = next
	}
	return flow, members
}

// followers visits the free documents that correspond to a flow. Only those that share enough
// steps with it are aligned.
func (s *skeletonSearch) followers(flow Flow, visit func(doc int32, correspondence float64)) {
	s.use(flow)
	var met []int32
	for j, step := range flow.Steps {
		for _, doc := range s.holders[step] {
			if s.overlap[doc] == 0 {
				met = append(met, doc)
			}
			s.overlap[doc] += float32(1 + flow.Presence[j])
		}
	}
	for _, doc := range met {
		o := s.outlines[doc]
		bound := float64(s.overlap[doc]) / (s.weight + float64(len(o.steps)))
		s.overlap[doc] = 0
		if s.taken[doc] || bound < s.Correspondence-1e-4 {
			continue
		}
		if correspondence := s.score(o); correspondence >= s.Correspondence {
			visit(doc, correspondence)
		}
	}
}

// distinct drops each flow that is a variant of an earlier one. Were it kept, the documents that
// lack a step would pass for a kind of their own.
func (s *skeletonSearch) distinct(flows []Flow) []Flow {
	var kept []Flow
	for _, flow := range flows {
		o := outline{parts: sequenceOf(flow.Steps...), steps: flow.Steps}
		if !slices.ContainsFunc(kept, func(earlier Flow) bool {
			s.use(earlier)
			return s.score(o) >= (1+3*s.Correspondence)/4
		}) {
			kept = append(kept, flow)
		}
	}
	return kept
}

// assign returns, for each flow, the documents that correspond to it better than to any other.
func (s *skeletonSearch) assign(ctx context.Context, flows []Flow) [][]int32 {
	best, closest := make([]float64, len(s.outlines)), make([]int, len(s.outlines))
	for i := 0; i < len(flows) && ctx.Err() == nil; i++ {
		s.followers(flows[i], func(doc int32, correspondence float64) {
			if correspondence > best[doc] {
				best[doc], closest[doc] = correspondence, i
			}
		})
	}
	groups := make([][]int32, len(flows))
	for doc, correspondence := range best {
		if correspondence > 0 {
			groups[closest[doc]] = append(groups[closest[doc]], int32(doc))
		}
	}
	return groups
}
