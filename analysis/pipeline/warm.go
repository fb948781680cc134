package pipeline

import "time"

// Warm runs the analyses that the views will want, so that they are ready when the expert gets there.
// Each waits until nothing else is running, since what is on screen now needs the cores more, and
// then takes the state of that moment.
func Warm(r *Run, current func() State) error {
	const pause = 50 * time.Millisecond
	for _, analyse := range []func(*Run) error{only(Clusters), only(Phrases), only(Labels), only(Chunks)} {
		for busy := true; busy; _, busy = r.engine.Progress() {
			select {
			case <-r.Done():
				return r.Err()
			case <-time.After(pause):
			}
		}
		err := analyse(r.engine.Run(r, current()))
		if err != nil {
			return err
		}
	}
	return nil
}

func only[V any](node func(*Run) (V, error)) func(*Run) error {
	return func(r *Run) error {
		_, err := node(r)
		return err
	}
}
