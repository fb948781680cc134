package pipeline

import (
	"encoding/json"
	"maps"
	"reflect"
)

// Option is a choice of type T that shapes an analysis. It is saved with the project, but is no
// decision: it has no undo, and one that cannot be read falls back to its default.
type Option[T any] struct {
	name     string
	fallback T
}

type optionValues struct{ byName map[string]any }

// decoders is filled as packages initialise, and only read after that.
var decoders = map[string]func(json.RawMessage) (any, error){}

// NewOption declares an option, at the top level of a package. It is saved as JSON under its name.
func NewOption[T any](name string, fallback T) Option[T] {
	decoders[name] = func(saved json.RawMessage) (any, error) {
		var value T
		err := json.Unmarshal(saved, &value)
		return value, err
	}
	return Option[T]{name, fallback}
}

// Name is what the option is saved under.
func (o Option[T]) Name() string { return o.name }

// Of returns the option's value.
func (o Option[T]) Of(from Source) T {
	return readEqual(from, o.value, func(a, b T) bool { return reflect.DeepEqual(a, b) })
}

func (o Option[T]) value(s State) T {
	if s.options == nil {
		return o.fallback
	}
	value, set := s.options.byName[o.name].(T)
	if !set {
		return o.fallback
	}
	return value
}

// With returns a state in which the option has another value.
func (o Option[T]) With(s State, value T) State { return s.with(o.name, value) }

// WithSaved returns a state that has the options among a project's saved settings.
func (s State) WithSaved(settings map[string]json.RawMessage) State {
	for name, decode := range decoders {
		value, err := decode(settings[name])
		if err == nil {
			s = s.with(name, value)
		}
	}
	return s
}

func (s State) with(name string, value any) State {
	values := map[string]any{}
	if s.options != nil {
		maps.Copy(values, s.options.byName)
	}
	values[name] = value
	s.options = &optionValues{values}
	return s
}
