// Package native is what the CPU back ends share: the walk over a flat function, its control flow, calls and frames.
//
// An entry point sets aside scratch space, in slots of one vector, for itself and all that it calls.
// Nothing is recursive, so each routine has a fixed place there, above those of its callees.
// A routine finds its arguments and leaves its results in its own slots, and overwrites every register.
package native

import (
	"fmt"
	"path"
	"strings"

	"github.com/isomath/isomath/internal/kernelc/flat"
	"github.com/isomath/isomath/internal/kernelc/ir"
	"github.com/isomath/isomath/internal/kernelc/mach"
)

// An ISA chooses instructions for one function, through the [Builder] that it was made for.
type ISA interface {
	// Target's Slot takes the number of a slot in the scratch space.
	Target() mach.Target
	// Spell completes the text of an instruction, and Finish a line whose operands have been chosen.
	Spell(text string) string
	Finish(line string) string
	// Enter returns the lines that a routine starts with.
	Enter() string
	Constant(v *flat.Value) *mach.Value
	// Operation selects arithmetic, a comparison, a choice or a word of a row.
	Operation(v *flat.Value) *mach.Value
	// Test returns the instructions that jump if cond holds in no lane.
	Test(cond *flat.Value) mach.Form
}

// A Unit is the code for one instruction set in one form.
type Unit struct {
	// Name is part of each symbol.
	Name string
	Form *flat.Form
	// NewISA returns the selector for a function of the given file.
	NewISA func(*Builder, *File) ISA
	Files  *Files

	routines map[*flat.Func]routine
}

// A routine has its arguments and then its results in the slots from first on. Its frame stops short of end.
type routine struct {
	symbol     string
	first, end int
}

// A Frame hands out slots.
type Frame struct {
	// Slots is how many are in use, those of callees included.
	Slots int
	// cells is how many hold something for longer than one list of instructions.
	cells  int
	labels int
}

// NewFrame returns a frame above those of the routines that the functions call. Slot 0 is anyone's, for a moment.
func (u *Unit) NewFrame(functions ...*flat.Func) *Frame {
	f := &Frame{cells: 1}
	for _, fn := range functions {
		if fn == nil {
			continue
		}
		flat.Walk(fn.Body, func(v *flat.Value) {
			if v.Op == flat.Call {
				f.cells = max(f.cells, u.routine(v.Routine).end)
			}
		})
	}
	f.Slots = f.cells
	return f
}

// Reserve sets n slots aside and returns the first. All reserving comes before any [Builder.Allocate].
func (f *Frame) Reserve(n int) int {
	f.cells += n
	f.Slots = f.cells
	return f.cells - n
}

// Symbol returns a name for something that a package's declaration gives rise to, which any assembly file can use.
func Symbol(d ir.Decl, parts ...string) string {
	return strings.Join(append([]string{"isomath", path.Base(d.Package), d.Name}, parts...), "_")
}

func (u *Unit) routine(fn *flat.Func) routine {
	if r, done := u.routines[fn]; done {
		return r
	}
	source, frame := fn.Source, u.NewFrame(fn)
	var parts []string
	for _, t := range source.Tables {
		parts = append(parts, t.Name)
	}
	r := routine{symbol: Symbol(source.Decl, append(parts, fmt.Sprint(u.Name, "_", source.Precision))...), first: frame.Reserve(fn.Inputs + len(fn.Results))}
	file := u.Files.Open(source.Package, source.Name+"_routine")
	b := u.NewBuilder(file, source.Precision, frame)
	b.Input = func(v *flat.Value) *mach.Value { return b.InSlot(v.Kind, r.first+v.Index) }
	b.Values(fn.Body)
	for i, v := range fn.Results {
		if v.Op != flat.Const {
			b.Store(v, r.first+fn.Inputs+i)
		}
	}
	file.Text(r.symbol, "NOSPLIT, $0", b.ISA.Enter()+b.Allocate()+"\nRET")
	if r.end = frame.Slots; u.routines == nil {
		u.routines = map[*flat.Func]routine{}
	}
	u.routines[fn] = r
	return r
}
