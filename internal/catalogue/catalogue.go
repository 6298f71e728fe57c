// Package catalogue lists each function once. The public wrappers, OpenCL entry
// points, command-line names, conformance runs and benchmarks all derive from it.
package catalogue

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Functions is the catalogue.
var Functions = slices.Concat(special, orders, elementary, exact, densities)

// A Function is one row of the catalogue.
type Function struct {
	// Name is the kernel's, and the function's on the command line and in OpenCL C.
	Name string
	// Package and GoName give the exported function, specfn/Package.GoName.
	Package, GoName string
	// Aliases are SciPy's and HIP's names where they differ.
	Aliases []string
	Summary string
	Complex bool
	// Within is the domain, or zero if that is every real or complex number.
	Within Range
	Bound  Bound
	// Typical is where most arguments lie: one range, or one each for the real and imaginary part.
	Typical []Range
	// SingleHi, if not zero, ends the typical range for float32, whose results underflow sooner.
	SingleHi float64
	// Params are the arguments after the first. A slice form takes one value of each.
	Params []Param
}

// A Param is a parameter, which is not negative, and a typical value of it.
type Param struct {
	Name    string
	Typical float64
}

// A Range is an interval of arguments.
type Range struct{ Lo, Hi float64 }

// Parts returns how many floats make up an argument or a result.
func (f Function) Parts() int { return len(f.Typical) }

// Args returns how many floats make up a row of arguments, parameters included.
func (f Function) Args() int { return f.Parts() + len(f.Params) }

// Domain describes the arguments for which the function has a value.
func (f Function) Domain() string {
	switch {
	case f.Complex:
		return "complex z"
	case f.Within.Hi == math.MaxFloat64:
		return fmt.Sprint("x ≥ ", f.Within.Lo)
	case f.Within != Range{}:
		return fmt.Sprint(f.Within.Lo, " ≤ x ≤ ", f.Within.Hi)
	}
	domain := "real x"
	for _, p := range f.Params {
		domain += ", " + p.Name + " ≥ 0"
	}
	return domain
}

// Outside reports whether the function has no value at the real x.
func (f Function) Outside(x float64) bool {
	return f.Within != Range{} && (x < f.Within.Lo || x > f.Within.Hi)
}

// DeviceName returns the function's name in package opencl. That has all
// families side by side, so the complex Erf is Cerf there.
func (f Function) DeviceName() string {
	if f.Complex && f.Name == "c"+strings.ToLower(f.GoName) {
		return "C" + f.Name[1:]
	}
	return f.GoName
}
