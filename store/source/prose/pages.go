package prose

import (
	"strings"
	"unicode"
)

// mendPages rejoins the paragraphs that the turn of a page cut in two. Pages lists the paragraphs
// that start a page. The headers, footers and numbers in between are kept, after the whole paragraph.
func mendPages(paragraphs []string, pages []int, joiner Joiner) []string {
	if len(pages) == 0 {
		return paragraphs
	}
	const mostFurniture, longestFurniture = 4, 400 // paragraphs on each side of a turn, and bytes in each
	seen := map[string]int{}
	counted := 0
	for _, page := range pages {
		end := min(len(paragraphs), page+mostFurniture)
		for _, text := range paragraphs[max(counted, page-mostFurniture):end] {
			if len(text) <= longestFurniture {
				seen[Undigited(text)]++
			}
		}
		counted = end
	}
	isFurniture := func(text string) bool {
		return IsPageNumber(text) || len(text) <= longestFurniture &&
			seen[Undigited(text)] >= max(2, min(3, len(pages)))
	}

	// A paragraph may run over many pages, so its parts are gathered and joined once.
	parts := map[int][]string{} // by the index of the first
	firstPart := map[int]int{}  // by the index of a later one
	numbers := map[int]string{} // the page numbers cut from parts
	for _, page := range pages {
		above, below := page-1, page
		for above > max(0, page-1-mostFurniture) && isFurniture(paragraphs[above]) {
			above--
		}
		for below < min(len(paragraphs)-1, page+mostFurniture) && isFurniture(paragraphs[below]) {
			below++
		}
		text, number := cutPageNumber(paragraphs[above])
		if _, done := firstPart[below]; done || !isCut(text, paragraphs[below]) {
			continue
		}
		first, later := firstPart[above]
		if !later {
			first, parts[above] = above, []string{""}
		}
		parts[first] = append(parts[first][:len(parts[first])-1], text, paragraphs[below])
		firstPart[below] = first
		numbers[above] = number
	}

	mended := make([]string, 0, len(paragraphs))
	for i, text := range paragraphs {
		if parts[i] != nil {
			mended = append(mended, joiner.Join(parts[i]))
		} else if _, later := firstPart[i]; !later {
			mended = append(mended, text)
		}
		if numbers[i] != "" {
			mended = append(mended, numbers[i])
		}
	}
	return mended
}

// cutPageNumber takes off a number that stands well apart at the end of a page's last line.
func cutPageNumber(text string) (rest, number string) {
	at := strings.LastIndex(text, "  ")
	if at < 0 || strings.ContainsFunc(text[at:], unicode.IsLetter) || !IsPageNumber(text[at:]) {
		return text, ""
	}
	return strings.TrimSpace(text[:at]), text[at:]
}

// isCut reports whether one text stops in the middle of a sentence that the other completes.
func isCut(above, below string) bool {
	const aLine = 60
	if len(above) < aLine || EndsSentence(above) {
		return false
	}
	if Continues(below) {
		return true
	}
	lastWord := above[strings.LastIndexByte(above, ' ')+1:]
	midSentence := strings.HasSuffix(above, ",") || unicode.IsLower(firstRune(lastWord)) &&
		unicode.IsLetter(lastRune(above))
	return midSentence && len(above) > 2*aLine && !StartsItem(below) && (len(below) > aLine || EndsSentence(below))
}
