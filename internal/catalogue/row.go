package catalogue

import "slices"

// A row of arguments is floats: the inputs, then the parameters. A complex
// number takes two, and an integer the three words of a kernel.Integer.

// IntegerWords is how many floats of a row an integer takes.
const IntegerWords = 3

// An Argument is an input or a parameter, and its place in a row.
type Argument struct {
	Param
	Input     bool
	At, Words int
}

// Parts returns how many floats make up the results.
func (f Function) Parts() int {
	if f.Complex {
		return 2
	}
	return max(len(f.Results), 1)
}

// InputParts returns how many floats make up the inputs.
func (f Function) InputParts() int { return len(f.Typical) }

// Args returns how many floats make up a row.
func (f Function) Args() int {
	n := f.InputParts()
	for _, p := range f.Params {
		n += p.words()
	}
	return n
}

// OneToOne reports whether f has one input and one result, real or complex. It may have parameters.
func (f Function) OneToOne() bool { return len(f.Inputs) <= 1 && len(f.Results) <= 1 }

func (p Param) words() int {
	if p.Integer {
		return IntegerWords
	}
	return 1
}

// InRowOrder returns the inputs and then the parameters.
func (f Function) InRowOrder() []Argument {
	names, words := f.Inputs, 1
	if f.Complex {
		names, words = []string{"z"}, 2
	} else if names == nil {
		names = []string{"x"}
	}
	var all []Argument
	at := 0
	for _, name := range names {
		all, at = append(all, Argument{Param{Name: name, Signed: true}, true, at, words}), at+words
	}
	for _, p := range f.Params {
		all, at = append(all, Argument{p, false, at, p.words()}), at+p.words()
	}
	return all
}

// Arguments returns the arguments in the order in which users write them.
func (f Function) Arguments() []Argument {
	all := f.InRowOrder()
	if inputs := len(all) - len(f.Params); f.ParamsFirst {
		return slices.Concat(all[inputs:], all[:inputs])
	}
	return all
}

// TypicalParams returns the typical value of each parameter.
func (f Function) TypicalParams() (values []float64) {
	for _, p := range f.Params {
		values = append(values, p.Typical)
	}
	return values
}
