package kit

import "upwrite/analysis/query"

// QueryPrompt asks for a query, and takes only one that can be read.
func QueryPrompt(title, offer string, submit func(typed string)) *Prompt {
	return &Prompt{
		Title: title, Text: offer,
		Advice: func(string) string {
			return "Whole words, or: invoic*  as * as  pay ... days  lease|let  /regex/  =Exact"
		},
		Submit: func(typed string) error {
			_, err := query.Parse(typed, nil)
			if err == nil {
				submit(typed)
			}
			return err
		},
	}
}
