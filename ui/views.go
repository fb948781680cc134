package ui

import (
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/ui/kit"
	"upwrite/ui/part/scoping"
	"upwrite/ui/part/tuning"
	"upwrite/ui/screen/chunkview"
	"upwrite/ui/screen/clusterview"
	"upwrite/ui/screen/conceptview"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/screen/documentview"
	"upwrite/ui/screen/intake"
	"upwrite/ui/screen/matchview"
	"upwrite/ui/screen/phraseview"
	"upwrite/ui/screen/recordview"
	"upwrite/ui/screen/review"
	"upwrite/ui/screen/structureview"
	"upwrite/ui/screen/textview"
	"upwrite/ui/screen/transferview"
)

// view is one of the numbered screens.
type view struct {
	name    string
	purpose string
	screen  kit.Screen
}

// newViews makes the views in the order of their keys, and links the screens that lead to each other.
func newViews(h *kit.Host) []view {
	tuner := tuning.New(h)
	h.Open.Passage = func(paragraph int, span corpus.Span) { h.Push(textview.NewPassage(h, tuner, paragraph, span)) }
	h.Open.Concordance = func(text string) { h.Push(concordance.New(h, text)) }
	h.Open.Similar = func(paragraph int) { h.Push(review.NewSimilar(h, paragraph)) }

	return []view{
		{
			"Text", "Read the text, plainly or under the model's uncertainty about it.",
			textview.New(h, tuner),
		},
		{
			"Chunks", "The runs that the cuts make, and what surprises the model.",
			chunkview.New(h, tuner),
		},
		{
			"Phrases", "The terms of the corpus, its words and n-grams, and keywords.",
			phraseview.New(h),
		},
		{
			"Clusters", "Paragraphs of one kind. Name those that matter, and they become concepts.",
			clusterview.New(h),
		},
		{
			"Concepts", "Your concepts, with the text that you confirmed and what is suggested.",
			conceptview.New(h),
		},
		{
			"Structures", "The orders of concepts that recur, and what is unusual in a new text.",
			structureview.New(h),
		},
		{
			"Documents", "Which documents have which concepts and values, and what was read.",
			documentview.New(h),
		},
	}
}

// projectActions work on the project as a whole, from any view.
func projectActions(h *kit.Host) []kit.Action {
	return slices.Concat(
		[]kit.Action{matchview.MatchAction(h), tuning.WordsAction(h)},
		intake.Actions(h),
		[]kit.Action{scoping.Action(h)},
		transferview.Actions(h),
		recordview.Actions(h),
		[]kit.Action{{Help: "Open another project or corpus", Do: func() { h.Open.Other() }}},
	)
}
