package transfer

import (
	"context"
	"fmt"
	"io"

	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/workspace"
)

// ExportMatch writes the HTML report of a match, and says which known documents it discloses.
func ExportMatch(
	ctx context.Context, w *workspace.Workspace, to Destination, report exchange.MatchReport,
) (disclosure string, err error) {
	if to.Extension() != ".html" && to.Extension() != ".htm" {
		return "", fmt.Errorf("cannot write %s: a report's name must end in .html", to.Path)
	}
	err = write(ctx, w, to, func(_ context.Context, out io.Writer) error { return report.WriteHTML(out) })
	switch quoted := report.Quoted(); len(quoted) {
	case 0:
		disclosure = "the report names and quotes no known document"
	case 1:
		disclosure = "the report names and quotes " + say.Quoted(quoted[0]) + ", and no other known document"
	default:
		disclosure = "the report names and quotes " + say.Count(len(quoted), "known document")
	}
	for _, d := range report.Documents {
		if d.Earlier != nil && d.Earlier.SameForm && !report.Internal {
			return fmt.Sprintf("%s. It leaves out %s, which has other names and may be another client's: "+
					"choose it as the document to compare with to have it quoted", disclosure,
					say.Quoted(d.Earlier.Name)),
				err
		}
	}
	return disclosure, err
}
