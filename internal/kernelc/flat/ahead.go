package flat

import "slices"

// maxAheadOps bounds the work of one index, since the main loop may need the same values again.
const maxAheadOps = 24

// Ahead finds the rows that are worth locating in a pass of their own, and
// returns them with the straight-line code that computes their indexes.
//
// Getting from an argument to a row's words takes some forty cycles, during
// which all that follows clogs the processor's scheduler. With the addresses
// ready, loads run early and successive vectors overlap. The rows chosen are the
// function's first and those in the same branch, which is taken to be its main path.
func (f *Func) Ahead(wanted func(row *Value) bool) (rows, code []*Value) {
	for _, v := range firstWithRow(f.Body) {
		if v.Op != Row || !wanted(v) {
			continue
		}
		more := slices.Clone(code)
		if collect(v.Args[0], &more) && len(more)-len(code) <= maxAheadOps {
			rows, code = append(rows, v), more
		}
	}
	return rows, code
}

func firstWithRow(list []*Value) []*Value {
	for _, v := range list {
		if v.Op == Row {
			return list
		}
		if inner := firstWithRow(v.Then); inner != nil && v.Op != Loop && v.Op != Aside {
			return inner
		}
	}
	return nil
}

// collect appends to code what v depends on, then v. It fails if that involves a table, a loop or a call.
func collect(v *Value, code *[]*Value) bool {
	if v.Op == Const || slices.Contains(*code, v) {
		return true
	}
	if v.Op == Word || v.Op == Phi || v.Op == Result || slices.ContainsFunc(v.Args, func(arg *Value) bool { return !collect(arg, code) }) {
		return false
	}
	*code = append(*code, v)
	return true
}
