package flat

import (
	"slices"

	"github.com/isomath/isomath/internal/kernelc/ir"
)

// Stages cuts a function in vector form into parts, each to be run on a whole block of vectors before the next.
// The last part has the results. It also returns how many cells a vector needs for what one part leaves to another.
//
// An operation waits in the processor's scheduler until its operands are ready. One long chain fills that
// with a few vectors' work, and most units idle. Short chains let many vectors overlap, with no more code or registers.
//
// A row for which loaded holds is read lane by lane. What is kept of it is where the lanes' rows are,
// and in a later stage its argument is that Kept. The cuts suit the typical rows of arguments, on so many lanes.
func (f *Func) Stages(loaded func(row *Value) bool, typical [][]float64, lanes int) (stages []*Func, cells int) {
	ahead := f.ahead(loaded)
	steps := stepsOf(ahead, nil, nil)
	first := len(steps)
	steps = append(steps, stepsOf(f.Body, nil, f.onlyAhead(ahead))...)
	steps = append(steps, step{uses: append([]*Value{f.Rare}, f.Results...)})

	s := &stager{loaded: loaded, cells: map[*Value]int{}, dividerCost: map[int]int{4: 4, 8: 3, 16: 5}[lanes]}
	if lanes == 8 && f.Source.Precision == ir.F64 {
		s.dividerCost = 8
	}
	cuts := cheapestCuts(steps, first, s, f.shares(typical, lanes))
	// Going backwards, each stage learns from the later ones what to keep.
	for i, from := range slices.Backward(cuts[:len(cuts)-1]) {
		s.rowsOnly = from < first
		stages = append(stages, s.stage(f, steps[from:cuts[i+1]]))
	}
	slices.Reverse(stages)
	return stages, len(s.cells)
}

// A step is what no cut may divide: an operation, or a loop, aside or call with all its parts.
type step struct {
	list          []*Value
	guards        []*Value // the Skips around it, outermost first
	defines, uses []*Value
}

// stepsOf divides list, but for the values that are done already.
func stepsOf(list, guards, done []*Value) (steps []step) {
	for _, v := range list {
		switch {
		case v.Op == Skip:
			steps = append(steps, stepsOf(v.Then, append(slices.Clone(guards), v), done)...)
			continue
		case slices.Contains(done, v), v.Op == Input, v.Op == Param:
			continue
		case v.Op != Result:
			steps = append(steps, step{guards: guards})
			for _, guard := range guards {
				steps[len(steps)-1].uses = append(steps[len(steps)-1].uses, guard.Args[0])
			}
		}
		s := &steps[len(steps)-1]
		s.list = append(s.list, v)
		Walk([]*Value{v}, func(v *Value) {
			for _, part := range append([]*Value{v}, v.Phis...) {
				s.defines, s.uses = append(s.defines, part), append(s.uses, part.Args...)
			}
		})
	}
	return steps
}

type stager struct {
	loaded      func(row *Value) bool
	cells       map[*Value]int
	dividerCost int
	rowsOnly    bool // whether nothing else is kept
}

// isRedone reports whether a later stage works v out again from its operands, which costs little or nothing.
func (s *stager) isRedone(v *Value) bool {
	return slices.Contains([]ir.Op{Const, Input, Param, ir.Neg, ir.Not, ir.HighWord, ir.LowWord}, v.Op) || v.Op == Row && !s.loaded(v)
}

// stage copies steps into a function of their own.
func (s *stager) stage(f *Func, steps []step) *Func {
	out := &Func{Source: f.Source, Inputs: f.Inputs, Complex: f.Complex}
	copies := map[*Value]*Value{}
	for _, step := range steps {
		for _, v := range step.defines {
			copies[v] = new(Value)
		}
	}
	var operand func(v *Value) *Value
	mapped := func(list []*Value) (to []*Value) {
		for _, v := range list {
			to = append(to, operand(v))
		}
		return to
	}
	fill := func(v *Value) {
		c := copies[v]
		*c = *v
		c.Args, c.Then, c.Phis = mapped(v.Args), mapped(v.Then), mapped(v.Phis)
	}
	operand = func(v *Value) *Value {
		switch {
		case v == nil || v.Op == Const:
			return v
		case copies[v] != nil:
			return copies[v]
		case s.isRedone(v):
			copies[v] = new(Value)
			fill(v)
		default:
			if _, known := s.cells[v]; !known {
				s.cells[v] = len(s.cells)
			}
			if copies[v] = (&Value{Op: Kept, Kind: v.Kind, Index: s.cells[v]}); v.Op == Row {
				copies[v] = &Value{Op: Row, Table: v.Table, Args: []*Value{copies[v]}, Located: true}
			}
		}
		out.Body = append(out.Body, copies[v])
		return copies[v]
	}

	var body, open []*Value
	var guards []*Value
	for _, step := range steps {
		for len(guards) > len(step.guards) || !slices.Equal(guards, step.guards[:len(guards)]) {
			guards, open = guards[:len(guards)-1], open[:len(open)-1]
		}
		add := func(v *Value) {
			if len(open) == 0 {
				body = append(body, v)
			} else {
				open[len(open)-1].Then = append(open[len(open)-1].Then, v)
			}
		}
		for _, guard := range step.guards[len(guards):] {
			skip := &Value{Op: Skip, Args: mapped(guard.Args)}
			add(skip)
			guards, open = append(guards, guard), append(open, skip)
		}
		for _, v := range step.list {
			add(copies[v])
		}
		for _, v := range step.defines {
			fill(v)
			if cell, wanted := s.cells[v]; wanted && (v.Op == Row || !s.rowsOnly) {
				add(&Value{Op: Keep, Index: cell, Args: []*Value{copies[v]}})
			}
		}
		if step.list == nil {
			out.Rare, out.Results = operand(f.Rare), mapped(f.Results)
		}
	}
	out.Body = append(out.Body, body...)
	return out
}
