package listing

import "upwrite/analysis/phrase"

// Phrases lists the terms of a corpus.
var Phrases = Fields[*phrase.Phrase]{
	Text("phrase", func(p *phrase.Phrase) string { return p.Text }),
	Count("count", func(p *phrase.Phrase) int { return p.Count }),
	Count("documents", func(p *phrase.Phrase) int { return p.Documents }),
	Real("score", 1, func(p *phrase.Phrase) float64 { return p.Score }).Rounded(),
	Count("length", func(p *phrase.Phrase) int { return len(p.Words) }),
	Count("own", func(p *phrase.Phrase) int { return p.Own }),
	Share("spread", 0, func(p *phrase.Phrase) float64 { return p.Spread }).Rounded(),
	Share("cohesion", 0, func(p *phrase.Phrase) float64 { return p.Cohesion }).Rounded(),
}
