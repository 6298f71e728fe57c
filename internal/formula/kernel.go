package formula

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/isomath/isomath/internal/catalogue"
)

// ChunkBytes is what a work-item reads at once, which a GPU needs to reach its
// memory bandwidth. Buffers and offsets into them are whole chunks.
const ChunkBytes = 16

// A sum is taken in blocks of SumLanes·SumTurns chunks, in an order that depends on nothing else.
const (
	SumLanes = 256
	SumTurns = 32
)

// A Shape is what a kernel depends on besides its formula.
type Shape struct {
	Single, Complex bool
	// Half, with Single, says that the columns and the result are float16. A sum cannot be.
	Half bool
	// Sum selects the kernel that writes one pair of words for each block.
	Sum bool
	// Columns has a bit for each of the formula's Names that has a value for each element. The others are scalars.
	Columns uint64
}

// MaxNames is how many variables a formula can have. OpenCL guarantees a kernel only 1 KiB of arguments.
const MaxNames = 32

//go:embed kernel.cl.tmpl
var kernelText string

var kernelTemplate = template.Must(template.New("").Parse(kernelText))

// writer gathers what kernelTemplate needs.
type writer struct {
	Shape
	*Formula
	Float, Chunk, Suffix string
	ColumnNames, Scalars []string
	// Uniform declares the parts of the formula that are the same for every element.
	Uniform []string
	// Values is the formula for each element of a chunk.
	Values []string
	// Rotation, if not empty, moves each element of a chunk one place down. A loop then computes them in turn.
	Rotation           string
	SumLanes, SumTurns int
	uniform, digests   map[*Node]string
	err                error
}

// Source returns the OpenCL C of the kernel iso_run. Its arguments are a buffer
// and an offset in chunks for the result and for each column, then the scalars,
// the number of elements and the number of chunks in a work-group's share.
func (f *Formula) Source(s Shape) (string, error) {
	w := &writer{Shape: s, Formula: f, Float: "double", Chunk: "double2", SumLanes: SumLanes, SumTurns: SumTurns, uniform: map[*Node]string{}, digests: map[*Node]string{}}
	elements := []string{".s0", ".s1"}
	switch {
	case s.Half:
		elements = append(elements, ".s2", ".s3", ".s4", ".s5", ".s6", ".s7")
	case s.Single && s.Complex:
		elements = []string{".lo", ".hi"}
	case s.Single:
		elements = append(elements, ".s2", ".s3")
	case s.Complex:
		elements = []string{""}
	}
	if s.Single {
		w.Float, w.Chunk, w.Suffix = "float", "float4", "f"
	}
	if !s.Complex && slices.ContainsFunc(f.Functions, func(f catalogue.Function) bool { return f.Long }) {
		w.Rotation = ".s" + "1234567"[:len(elements)-1] + "0"
	}
	for i := range f.Names {
		if name := fmt.Sprint("v", i); s.Columns>>i&1 != 0 {
			w.ColumnNames = append(w.ColumnNames, name)
		} else {
			w.Scalars = append(w.Scalars, name)
		}
	}
	for _, element := range elements {
		w.Values = append(w.Values, w.expr(f.Root, element))
	}
	var b strings.Builder
	err := errors.Join(w.err, kernelTemplate.Execute(&b, w))
	return b.String(), err
}

func (w *writer) varies(n *Node) bool {
	return n.Name != "" && w.Columns>>slices.Index(w.Names, n.Name)&1 != 0 || slices.ContainsFunc(n.Args, w.varies)
}

func (w *writer) expr(n *Node, element string) string {
	switch {
	case n.Number != "":
		return w.number(n.Number)
	case n.Name != "" && w.varies(n):
		return fmt.Sprint("v", slices.Index(w.Names, n.Name), element)
	case n.Name != "":
		return fmt.Sprint("v", slices.Index(w.Names, n.Name))
	case w.varies(n) || n.Op == integer:
		return w.operation(n, element)
	case w.uniform[n] == "":
		w.uniform[n] = w.hoist("real", w.operation(n, element))
	}
	return w.uniform[n]
}

// hoist declares a value before the loop, and returns its name.
func (w *writer) hoist(kind, value string) string {
	name := fmt.Sprint("u", len(w.Uniform))
	w.Uniform = append(w.Uniform, kind+" "+name+" = "+value)
	return name
}

func (w *writer) number(text string) string {
	bits := 64
	if w.Single {
		bits = 32
	}
	x, err := strconv.ParseFloat(text, bits)
	if err != nil {
		w.err = fmt.Errorf("%s is too large for float%d", text, bits)
	}
	return strconv.FormatFloat(x, 'x', -1, 64) + w.Suffix
}

func (w *writer) operation(n *Node, element string) string {
	var args []string
	for _, arg := range n.Args {
		args = append(args, w.expr(arg, element))
	}
	if i := slices.IndexFunc(w.Functions, func(f catalogue.Function) bool { return f.Name == n.Op }); i >= 0 {
		return w.call(w.Functions[i], n, args)
	}
	name := "iso_" + n.Op + w.Suffix
	switch {
	case n.Op == integer:
		return "convert_long_sat(" + strings.Join(args, ") + convert_long_sat(") + ")"
	case n.Op == ifWhole:
		name = "if_whole"
	case n.Op == "-" && len(args) == 1:
		return "(-" + args[0] + ")"
	case n.Op == "/":
		name = "iso_div" + w.Suffix
	case len(n.Op) == 1:
		return "(" + strings.Join(args, " "+n.Op+" ") + ")"
	case n.Op == "abs":
		name = "fabs"
	case n.Op == "fma":
		name = "fma"
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// call calls a catalogue function. If its parameters are the same for every element, its setup runs only once.
func (w *writer) call(f catalogue.Function, n *Node, args []string) string {
	if f.DoubleOnly && w.Single {
		w.err = fmt.Errorf("%s has no float32 form", f.Name)
	}
	name := "iso_" + f.CName() + w.Suffix
	var inputs, params []string
	steady := f.Params != nil
	for i, a := range f.Arguments() {
		if a.Input {
			inputs = append(inputs, args[i])
		} else {
			params, steady = append(params, args[i]), steady && !w.varies(n.Args[i])
		}
	}
	if steady && w.varies(n) {
		if w.digests[n] == "" {
			w.digests[n] = w.hoist(name+"_digest", name+"_setup("+strings.Join(params, ", ")+")")
		}
		name, args = name+"_at", append(inputs, w.digests[n])
	}
	text := name + "(" + strings.Join(args, ", ") + ")"
	if f.Results != nil {
		text += fmt.Sprint(".s", n.Result)
	}
	return text
}
