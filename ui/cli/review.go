package cli

import (
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"upwrite/analysis/audit"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/listing"
	"upwrite/ui/transfer"
)

// aboutConcept makes a command of PROJECT and CONCEPT, which is concept.Root if it may be left out and is.
func aboutConcept(cmd *cobra.Command, least int, do func(*session, concept.ID, *printer) error) *cobra.Command {
	out := listingFlags(cmd)
	cmd.Args = needs(least, 2)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withProject(cmd, args[0], func(s *session) error {
			ids, err := findConcepts(s.state.Tree, args[1:]...)
			if err != nil {
				return err
			}
			return do(s, append(ids, concept.Root)[0], out)
		})
	}
	return cmd
}

func reviewCommand() *cobra.Command {
	const usual = 20
	cmd := aboutConcept(&cobra.Command{
		Use:   "review PROJECT [CONCEPT]",
		Short: "List the questions whose answers would help most",
		Long: `List the questions that the review screen would ask next, 20 unless --top says otherwise. Answer them
by importing a table of id, concept and status (confirmed or rejected), and ask again. Standard error
says how many documents are found and expected, and when more answers are unlikely to help.`,
		Example: `  upwrite review legal.upwrite "Change of control" --top 10 --format csv > questions.csv`,
	}, 1, func(s *session, id concept.ID, out *printer) error {
		switch {
		case s.state.Tree.Len() == 0:
			return errors.New("there is no concept to ask about: make one with upwrite edit new")
		case out.top < 0:
			out.top = usual
		case out.top == 0:
			out.top = math.MaxInt32
		}
		questions, err := pipeline.Questions(s.run(), id, out.top)
		if err != nil {
			return err
		}
		progress, err := pipeline.ReviewProgress(s.run(), id)
		if err != nil {
			return err
		}
		s.warn(fmt.Sprintf("documents: %v. %s", progress, progress.Advice.Sentence()))
		return out.print(s, listing.Questions(s.state.Tree).Table(questions))
	})
	whereFlags(cmd)
	return cmd
}

func auditCommand() *cobra.Command {
	var afresh, end bool
	cmd := aboutConcept(&cobra.Command{
		Use:   "audit PROJECT CONCEPT",
		Short: "Draw a blind random sample that measures a concept's labels",
		Long: `Draw and save a random sample for a concept and those below it, of 60 paragraphs unless --top says
otherwise, and list those that have no answer yet. A larger --top enlarges a sample that stands.
Answer as for review; upwrite quality then gives the figures. The answers teach nothing until the
audit ends, so that they go on measuring the labels.`,
		Example: `  upwrite audit legal.upwrite "Change of control" --format csv > sample.csv
  upwrite audit legal.upwrite "Change of control" --new    after more teaching`,
	}, 2, func(s *session, id concept.ID, out *printer) error {
		if end {
			return s.edit(curate.EndAudit(id))
		}
		size, standing := out.top, len(s.state.Tree.Concept(id).Audit.Sample())
		if size <= 0 && (afresh || standing == 0) {
			size = audit.UsualSize
		}
		if afresh || size > standing {
			if err := s.drawSample(id, size, afresh); err != nil {
				return err
			}
		}
		questions, err := pipeline.AuditQuestions(s.run(), id)
		if err != nil {
			return err
		}
		if questions == nil {
			s.warn("the sample is all answered; see upwrite quality")
		}
		out.top = max(out.top, 0)
		return out.print(s, listing.BlindQuestions(s.state.Tree).Table(questions))
	})
	cmd.Flags().BoolVar(&afresh, "new", false, "end the audit that stands, and draw another sample")
	cmd.Flags().BoolVar(&end, "end", false, "end the audit, so that its answers teach")
	cmd.MarkFlagsMutuallyExclusive("new", "end")
	return cmd
}

func (s *session) drawSample(id concept.ID, size int, afresh bool) error {
	sample, err := pipeline.Sample(s.run(), id, size, afresh)
	if errors.Is(err, audit.ErrStale) {
		return fmt.Errorf("%w: give --new to draw another", err)
	}
	if err != nil {
		return err
	}
	summary, err := s.Edit(curate.StartAudit(id, sample))()
	if err == nil {
		s.warn(summary)
	}
	s.state = s.State()
	return err
}

func qualityCommand() *cobra.Command {
	var (
		column, colleague string
		mistakes          bool
	)
	cmd := listsProject(&cobra.Command{
		Use:   "quality PROJECT",
		Short: "Say how good the labels are: by audits, a column of labels or a colleague",
		Long: `For each audited concept, estimate how many paragraphs are in it, and the precision and recall of
the labels as they stand, with 95% intervals. --column scores the guesses against a column of labels
instead, and --colleague gives agreement and Cohen's kappa with another project on the same text.`,
		Example: `  upwrite quality legal.upwrite
  upwrite quality injuries.upwrite --column part --mistakes    which labels are taken for which
  upwrite quality mine.upwrite --colleague theirs.upwrite`,
	}, func(s *session) (exchange.Table, error) {
		switch {
		case column != "":
			return s.scoreColumn(column, mistakes)
		case colleague != "":
			return s.agreeWith(colleague, mistakes)
		case mistakes:
			return exchange.Table{}, errors.New("--mistakes needs --column or --colleague")
		}
		reports, err := pipeline.Audits(s.run())
		if err == nil && reports == nil {
			s.warn("no concept has an audit; draw a sample with upwrite audit")
		}
		return listing.Audits.Table(listing.AuditRows(s.state.Tree, reports)), err
	})
	cmd.Flags().StringVar(&column, "column", "", "score the guesses against the labels in a `COLUMN`")
	cmd.Flags().StringVar(&colleague, "colleague", "", "compare your decisions with those in another `PROJECT`")
	cmd.Flags().BoolVar(&mistakes, "mistakes", false,
		"list the confusions with the column, or the disagreements with the colleague")
	cmd.MarkFlagsMutuallyExclusive("column", "colleague")
	return cmd
}

func (s *session) scoreColumn(column string, confusions bool) (exchange.Table, error) {
	scores, err := pipeline.ColumnScores(s.run(), column)
	if err != nil {
		return exchange.Table{}, err
	}
	s.warn(scores.String())
	if confusions {
		return listing.Confusions.Table(scores.Confusions), nil
	}
	return listing.Scores.Table(scores.Concepts), nil
}

func (s *session) agreeWith(path string, disagreements bool) (exchange.Table, error) {
	colleague, err := transfer.ReadColleague(s.ctx, s.state.Corpus, path)
	if err != nil {
		return exchange.Table{}, err
	}
	rows := listing.AgreementRows(s.state.Tree, colleague.Agreement(s.state.Tree, nil))
	if len(rows) == 0 {
		return exchange.Table{}, fmt.Errorf("%s has none of this project's concepts", say.Quoted(path))
	}
	if disagreements {
		return listing.Disagreements(s.state.Corpus).Table(listing.DisagreementRows(s.state.Corpus, rows...)), nil
	}
	return listing.Agreements.Table(rows), nil
}
