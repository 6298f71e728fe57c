// Package flat inlines and unrolls a kernel to single-assignment form, which
// every CPU back end starts from. In vector form its branches have become masks.
package flat

import (
	"slices"

	"github.com/isomath/isomath/internal/kernelc/ir"
)

// The operations that only this form has. It has no Greater or GreaterEq.
const (
	Const    ir.Op = "const"     // Number
	Input    ir.Op = "input"     // part Index of the argument
	Param    ir.Op = "param"     // parameter Index, which is the same in every lane
	Select   ir.Op = "select"    // Args[1] where Args[0], else Args[2]
	NegateIf ir.Op = "negate if" // -Args[1] where Args[0], else Args[1]
	Clamp    ir.Op = "clamp"     // the smaller of two integers, compared as unsigned
	Row      ir.Op = "row"       // row Args[0] of Table, which exists; it yields no value itself
	Word     ir.Op = "word"      // word Index of the row Args[0]

	// Skip runs Then unless the mask Args[0] is clear in every lane. What it
	// defines is used afterwards, but only through a Select that discards those lanes.
	Skip ir.Op = "skip"
	// Branch runs Then if Args[0], otherwise Else. Only scalar form has it.
	Branch ir.Op = "branch"
	// Phi is Args[0] if the Branch that lists it ran Then, otherwise Args[1].
	Phi ir.Op = "phi"
)

// A Value is an operation and its result. On floats, Min and Max return Args[1] unless Args[0] is strictly better.
type Value struct {
	Op   ir.Op
	Kind ir.Kind // Float, Int or Bool
	Args []*Value

	Number           float64
	Index            int
	Table            *ir.Table
	Then, Else, Phis []*Value
}

// A Func is a whole kernel. Constants are operands only, and are not in Body.
type Func struct {
	Precision ir.Precision
	Params    []string // the names of the arguments after the first
	Body      []*Value
	Results   []*Value // one, or a real and an imaginary part; the argument has as many
	Rare      *Value   // the lanes that the scalar form must redo, or nil
}

// sweep removes from list what nothing live depends on.
func sweep(list []*Value, live map[*Value]bool) []*Value {
	var kept []*Value
	for i := len(list) - 1; i >= 0; i-- {
		v := list[i]
		v.Phis = sweep(v.Phis, live)
		v.Then, v.Else = sweep(v.Then, live), sweep(v.Else, live)
		if live[v] || len(v.Phis)+len(v.Then)+len(v.Else) > 0 {
			for _, arg := range v.Args {
				live[arg] = true
			}
			kept = append(kept, v)
		}
	}
	slices.Reverse(kept)
	return kept
}
