package graph

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/isomath/isomath/internal/kernel"
)

//go:embed kernel.cl.tmpl
var kernelText string

// A Kernel is a program as OpenCL C, with the entry point iso_run.
//
// Its arguments are a buffer of state, the number of events, and a buffer for each of Columns.
// The state is StateWords doubles, and starts with the sums that the kernel adds to.
type Kernel struct {
	Source     string
	Columns    [][]float64
	StateWords int
	// uniforms are the steps whose values follow the sums.
	uniforms []int
}

// writer gathers what the template needs.
type writer struct {
	// Ops are the kernels called, Before is run once by each work-item, and Each for each event.
	Ops          []string
	Before, Each []string
	Result       string
	Columns      []string
	// Term adds p to the sum of a likelihood. Without one the kernel writes its result to its last column.
	Term, Shortfall, Weight string
	Rule                    *rule

	Bits, MaxTurns, Sums, Digits int

	templates *template.Template
	names     int
}

func newWriter() *writer {
	hex := func(x float64) string { return strconv.FormatFloat(x, 'x', -1, 64) }
	return &writer{
		Bits: digitBits, MaxTurns: kernel.FixedTurns, Sums: sumCount, Digits: sumDigits,
		templates: template.Must(template.New("kernel").Funcs(template.FuncMap{"hex": hex, "join": strings.Join}).Parse(kernelText)),
	}
}

func (w *writer) text(name string, data any) string {
	var b strings.Builder
	if err := w.templates.ExecuteTemplate(&b, name, data); err != nil {
		panic(err) // the templates are constant
	}
	return b.String()
}

// kernel writes p for the given columns.
func (w *writer) kernel(p *Program, columns [][]float64) *Kernel {
	k := &Kernel{Columns: columns}
	for i := range columns {
		w.Columns = append(w.Columns, fmt.Sprint("c", i))
	}
	names := make([]string, len(p.steps))
	for _, id := range p.each {
		for _, operand := range p.steps[id].operands {
			if !p.steps[operand].varies && names[operand] == "" {
				names[operand] = w.declare(&w.Before, "double", fmt.Sprintf("state[%d]", headerWords+len(k.uniforms)))
				k.uniforms = append(k.uniforms, operand)
			}
		}
	}
	for _, id := range p.each {
		w.step(&w.Before, &w.Each, p, id, names, w.Columns)
	}
	w.Result, k.StateWords = names[p.result], headerWords+len(k.uniforms)
	k.Source = w.text("kernel", w)
	return k
}

func (w *writer) declare(lines *[]string, cType, value string) string {
	name := fmt.Sprint("v", w.names)
	w.names, *lines = w.names+1, append(*lines, fmt.Sprintf("const %s %s = %s;", cType, name, value))
	return name
}

// use returns the C name of op, and has the kernel include it.
func (w *writer) use(op *Op) string {
	if !slices.Contains(w.Ops, op.Name) {
		w.Ops = append(w.Ops, op.Name)
	}
	return "iso_" + op.Name
}

// step writes the lines that compute one step, and gives it a name. What it can prepare in advance goes to before.
func (w *writer) step(before, lines *[]string, p *Program, id int, names, columns []string) {
	s := p.steps[id]
	var args []string
	for _, operand := range s.operands {
		args = append(args, names[operand])
	}
	switch s.kind {
	case column:
		names[id] = columns[s.place]
	case spread:
		names[id] = args[0]
	case second:
		names[id] = strings.TrimSuffix(args[0], ".x") + ".y"
	case integral:
		names[id] = w.integral(lines, s, args)
	case call:
		name, inputs := w.use(s.op), s.op.Inputs
		varies := func(operand int) bool { return p.steps[operand].varies }
		if s.varies && len(args) > inputs && !slices.ContainsFunc(s.operands[inputs:], varies) {
			digest := w.declare(before, name+"_digest", fmt.Sprintf("%s_setup(%s)", name, strings.Join(args[inputs:], ", ")))
			name, args = name+"_at", append(args[:inputs], digest)
		}
		list := strings.Join(args, ", ")
		if s.op.Complex {
			list = "((double2)(" + list + "))"
		}
		if s.op.Pair {
			names[id] = w.declare(lines, "double2", name+"("+list+")") + ".x"
		} else {
			names[id] = w.declare(lines, "double", name+"("+list+")")
		}
	}
}

// integral writes the quadrature of one event.
func (w *writer) integral(lines *[]string, s step, args []string) string {
	w.Rule = legendre()
	q := struct {
		Name, Lo, Hi, Result string
		Marks                [][]string
		Before, Each         []string

		Order, MaxPanels                                            int
		PanelTolerance, TotalTolerance, RoundingTolerance, MaxDoubt float64
	}{
		Name: fmt.Sprint("v", w.names), Lo: args[0], Hi: args[1], Marks: slices.Collect(slices.Chunk(args[2:2+2*s.index], 2)),
		Order: ruleOrder, MaxPanels: maxPanels, MaxDoubt: maxDoubt,
		PanelTolerance: panelTolerance, TotalTolerance: totalTolerance, RoundingTolerance: roundingTolerance,
	}
	w.names++
	names := make([]string, len(s.body.steps))
	for _, id := range s.body.once {
		// Nothing but parameters is left that does not vary.
		names[id] = args[2+2*s.index+s.body.steps[id].index]
	}
	for _, id := range s.body.each {
		w.step(&q.Before, &q.Each, s.body, id, names, []string{q.Name + "_x"})
	}
	q.Result = names[s.body.result]
	*lines = append(*lines, w.text("integral", q))
	return q.Name
}
