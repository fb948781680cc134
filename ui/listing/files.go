package listing

import "upwrite/store"

// Files lists the sources, with what became of each.
var Files = Fields[store.File]{
	Text("file", func(f store.File) string { return f.Name }),
	Text("status", func(f store.File) string {
		if f.Status == store.FileInPart { // left_out says the rest
			return store.FileRead.String()
		}
		return f.Status.String()
	}),
	Count("documents", func(f store.File) int { return f.End - f.Start }),
	Count("paragraphs", func(f store.File) int { return f.Paragraphs }),
	Text("reason", func(f store.File) string { return f.Reason }),
	Text("left_out", func(f store.File) string { return f.LeftOut.Ranked().String() }),
}
