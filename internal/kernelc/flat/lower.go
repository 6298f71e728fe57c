package flat

import (
	"slices"

	"github.com/isomath/isomath/internal/dispatch"
	"github.com/isomath/isomath/internal/kernelc/ir"
)

// An object is what an expression evaluates to: a value, a struct of objects, or words of a table.
type object struct {
	value  *Value // for words, the Row, or nil if the table has one row
	fields []object
	table  *ir.Table
	from   int
}

// A frame holds the variables of one inlined call.
type frame map[*ir.Var]object

// result is the variable that a return statement assigns.
var result = new(ir.Var)

type lowerer struct {
	builder
	vector bool
	active *Value // in vector form, the lanes that reach the current statement
	rare   *Value // in vector form, the lanes that have met a rare branch
}

// Scalar lowers f with real branches. Like Vector, it may call [ir.Refuse].
func Scalar(f *ir.Func) *Func { return lower(f, false) }

// Vector lowers f so that every lane runs the same instructions.
func Vector(f *ir.Func) *Func { return lower(f, true) }

func lower(f *ir.Func, vector bool) *Func {
	if len(f.Params) == 0 || f.Params[0].Type != f.Result || f.Result.Kind != ir.Float && !isComplex(f.Result) {
		ir.Refuse(f.Pos, "an entry point maps a T to a T, or a Complex[T] to a Complex[T]")
	}
	l := &lowerer{builder: builder{precision: f.Precision, known: map[identity]*Value{}, constants: map[identity]*Value{}}, vector: vector}
	l.active, l.rare = l.constant(ir.Bool, 1), l.constant(ir.Bool, 0)
	arg := object{value: l.add(&Value{Op: Input})}
	if isComplex(f.Result) {
		arg = object{fields: []object{arg, {value: l.add(&Value{Op: Input, Index: 1})}}}
	}

	out, args := &Func{Precision: f.Precision}, []object{arg}
	for i, param := range f.Params[1:] {
		if param.Type != f.Result || isComplex(f.Result) || i >= dispatch.MaxParams {
			ir.Refuse(f.Pos, "only a real function has parameters: at most %d, of type T", dispatch.MaxParams)
		}
		out.Params, args = append(out.Params, param.Name), append(args, object{value: l.add(&Value{Op: Param, Index: i})})
	}
	out.Results = l.inline(f, args).leaves()
	live := map[*Value]bool{l.rare: true}
	for _, v := range out.Results {
		live[v] = true
	}
	if !l.rare.is(0) {
		out.Rare = l.rare
	}
	out.Body = sweep(l.list, live)
	return out
}

func isComplex(t ir.Type) bool { return t.Kind == ir.Struct && t.Record.Name == "Complex" }

func (o object) leaves() []*Value {
	if o.fields == nil {
		return []*Value{o.value}
	}
	var all []*Value
	for _, field := range o.fields {
		all = append(all, field.leaves()...)
	}
	return all
}

func (l *lowerer) inline(f *ir.Func, args []object) object {
	vars := frame{}
	for i, param := range f.Params {
		vars[param] = args[i]
	}
	l.stmts(f.Body, vars)
	return vars[result]
}

func (l *lowerer) stmts(list []ir.Stmt, vars frame) {
	for i, s := range list {
		switch s := s.(type) {
		case ir.Declare:
			vars[s.Var] = l.expr(s.Value, vars)
		case ir.LoadRow:
			vars[s.Var] = l.row(s.Table, l.expr(s.Index, vars).value)
		case ir.Assign:
			l.store(s.To, l.expr(s.Value, vars), vars)
		case ir.For:
			for n := range s.Count {
				vars[s.Var] = object{value: l.constant(ir.Int, float64(s.From+n*s.Step))}
				l.stmts(s.Body, vars)
			}
		case ir.Return:
			o := l.expr(s.Value, vars)
			clear(vars)
			vars[result] = o
			return
		case ir.If:
			if some, _ := ir.Returns(list[i : i+1]); some {
				// What follows is run only by the paths that do not return, so it moves into them.
				s.Then, s.Else = slices.Concat(s.Then, list[i+1:]), slices.Concat(s.Else, list[i+1:])
				l.branch(s, vars)
				return
			}
			l.branch(s, vars)
		}
	}
}

func (l *lowerer) store(to ir.Expr, o object, vars frame) {
	if field, ok := to.(ir.Field); ok {
		whole := object{fields: slices.Clone(l.expr(field.Of, vars).fields)}
		whole.fields[field.Index] = o
		l.store(field.Of, whole, vars)
		return
	}
	vars[to.(ir.Local).Var] = o
}

func (l *lowerer) row(t *ir.Table, index *Value) object {
	last := l.constant(ir.Int, float64(t.Rows()-1))
	if mask := index.Args; index.Op != ir.And || mask[1].Op != Const || mask[1].Number < 0 || mask[1].Number > last.Number {
		index = l.apply(Clamp, index, last)
	}
	if index.Op == Const {
		return object{table: t, from: int(index.Number) * t.Width}
	}
	return object{value: l.add(&Value{Op: Row, Table: t, Args: []*Value{index}}), table: t}
}

func (l *lowerer) exprs(list []ir.Expr, vars frame) []object {
	objects := make([]object, len(list))
	for i, e := range list {
		objects[i] = l.expr(e, vars)
	}
	return objects
}

func (l *lowerer) expr(e ir.Expr, vars frame) object {
	switch e := e.(type) {
	case ir.Const:
		return object{value: l.constant(e.Kind, e.Value)}
	case ir.Local:
		return vars[e.Var]
	case ir.Call:
		return l.inline(e.Func, l.exprs(e.Args, vars))
	case ir.Make:
		return object{fields: l.exprs(e.Fields, vars)}
	case ir.Field:
		return l.expr(e.Of, vars).fields[e.Index]
	case ir.Coeffs:
		return object{table: e.Table}
	case ir.Slice:
		words := l.expr(e.Of, vars)
		words.from += e.From
		return words
	case ir.Word:
		words, i := l.expr(e.Of, vars), int(l.expr(e.Index, vars).value.Number)
		if i < 0 || i >= e.Of.Type().Len {
			ir.Refuse(e.Pos, "index %d is outside a row of %d words", i, e.Of.Type().Len)
		}
		if words.value == nil {
			return object{value: l.constant(ir.Float, words.table.Words[words.from+i])}
		}
		return object{value: l.add(&Value{Op: Word, Index: words.from + i, Args: []*Value{words.value}})}
	case ir.Apply:
		args := object{fields: l.exprs(e.Args, vars)}.leaves()
		if e.Op == ir.Shl || e.Op == ir.Shr {
			if n := args[1]; n.Op != Const || n.Number < 0 || n.Number > 31 {
				ir.Refuse(e.Pos, "a shift count must be a constant from 0 to 31; machines disagree on others")
			}
		}
		return object{value: l.apply(e.Op, args...)}
	}
	panic("flat: unknown expression")
}
