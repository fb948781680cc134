package cli

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
)

// planPrefer takes the passage of the paragraph that is confirmed as the concept, or else all of it.
func planPrefer(s *session, id concept.ID, args []string) (concept.Plan, error) {
	paragraphs, err := s.paragraphs(args)
	if err != nil {
		return nil, err
	}
	return curate.Prefer(id, paragraphs[0], s.state.Tree.Decision(id, paragraphs[0].ID).Span), nil
}

func planUnprefer(s *session, id concept.ID, args []string) (concept.Plan, error) {
	paragraphs, err := s.paragraphs(args)
	if err != nil {
		return nil, err
	}
	return curate.Unprefer(id, paragraphs[0]), nil
}
