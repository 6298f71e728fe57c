// Package catalogue lists each function once. The public wrappers, OpenCL entry
// points, command-line names, conformance runs and benchmarks all derive from it.
package catalogue

import (
	"fmt"
	"slices"
	"strings"
)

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
	// NonNegative says that the domain is x ≥ 0. Otherwise it is every real or complex number.
	NonNegative bool
	Bound       Bound
	// Typical is where most arguments lie: one range, or one each for the real and imaginary part.
	Typical []Range
}

// A Range is an interval of arguments.
type Range struct{ Lo, Hi float64 }

// Functions is the catalogue.
var Functions = []Function{
	{Name: "erfcx", Package: "erf", GoName: "Erfcx", Summary: "exp(x²)·erfc(x)", Bound: faithful, Typical: []Range{{-5, 25}}},

	{Name: "lgamma", Package: "gamma", GoName: "Lgamma", Aliases: []string{"gammaln"}, Summary: "log|Γ(x)|", Bound: faithful, Typical: []Range{{0, 100}}},

	{Name: "j0", Package: "bessel", GoName: "J0", Summary: "Bessel J₀(x)", Bound: faithful, Typical: []Range{{0, 50}}},
	{Name: "y0", Package: "bessel", GoName: "Y0", Summary: "Bessel Y₀(x)", NonNegative: true, Bound: faithful, Typical: []Range{{0, 50}}},
	{Name: "i0", Package: "bessel", GoName: "I0", Aliases: []string{"cyl_bessel_i0"}, Summary: "modified Bessel I₀(x)", Bound: faithful, Typical: []Range{{-30, 30}}},
	{Name: "i1", Package: "bessel", GoName: "I1", Aliases: []string{"cyl_bessel_i1"}, Summary: "modified Bessel I₁(x)", Bound: faithful, Typical: []Range{{-30, 30}}},

	{Name: "faddeeva", Package: "faddeeva", GoName: "W", Aliases: []string{"wofz", "w"}, Summary: "exp(-z²)·erfc(-iz)", Complex: true, Bound: faddeevaBound, Typical: []Range{{-10, 10}, {0, 10}}},
	{Name: "cerf", Package: "faddeeva", GoName: "Erf", Summary: "erf(z)", Complex: true, Bound: complexBound, Typical: []Range{{-5, 5}, {-5, 5}}},
}

// Parts returns how many floats make up an argument or a result.
func (f Function) Parts() int { return len(f.Typical) }

// Domain describes the arguments for which the function has a value.
func (f Function) Domain() string {
	switch {
	case f.Complex:
		return "complex z"
	case f.NonNegative:
		return "x ≥ 0"
	}
	return "real x"
}

// DeviceName returns the function's name in package opencl. That has all
// families side by side, so the complex Erf is Cerf there.
func (f Function) DeviceName() string {
	if f.Complex && f.Name == "c"+strings.ToLower(f.GoName) {
		return "C" + f.Name[1:]
	}
	return f.GoName
}

// Find returns the function with the given name or alias, in any case.
func Find(name string) (Function, error) {
	lower := strings.ToLower(name)
	var names []string
	for _, f := range Functions {
		if f.Name == lower || slices.Contains(f.Aliases, lower) {
			return f, nil
		}
		names = append(names, f.Name)
	}
	return Function{}, fmt.Errorf("unknown function %q; the functions are %s", name, strings.Join(names, ", "))
}

// Select returns the named functions, or all of them if there are no names.
func Select(names []string) ([]Function, error) {
	if len(names) == 0 {
		return Functions, nil
	}
	var chosen []Function
	for _, name := range names {
		f, err := Find(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(chosen, func(g Function) bool { return g.Name == f.Name }) {
			chosen = append(chosen, f)
		}
	}
	return chosen, nil
}
