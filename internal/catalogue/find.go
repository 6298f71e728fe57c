package catalogue

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// spellings returns, in lower case, the names that f answers to: its own, its aliases and its name in Go.
func (f Function) spellings() []string {
	names := append([]string{f.Name}, f.Aliases...)
	if f.GoName != "" {
		names = append(names, strings.ToLower(f.Package+"."+f.GoName))
	}
	return names
}

// Find returns the function with the given name, alias or Go name such as bessel.J0, in any case.
// The error for an unknown name suggests the nearest.
func Find(name string) (Function, error) {
	lower := strings.ToLower(name)
	i := slices.IndexFunc(Functions, func(f Function) bool { return f.Name == lower || slices.Contains(f.Aliases, lower) })
	if i < 0 {
		i = slices.IndexFunc(Functions, func(f Function) bool { return slices.Contains(f.spellings(), lower) })
	}
	if i >= 0 {
		return Functions[i], nil
	}
	if near := nearest(lower); len(near) > 0 {
		return Function{}, fmt.Errorf("unknown function %.60q; did you mean %s?", name, strings.Join(near, " or "))
	}
	return Function{}, fmt.Errorf("unknown function %.60q; isomath list shows them all", name)
}

// Select returns the named functions, or all of them if there are no names. A name may
// also be a package, such as bessel, or a pattern of [path.Match], such as log* or erf.*.
func Select(names []string) ([]Function, error) {
	if len(names) == 0 {
		return Functions, nil
	}
	var chosen []Function
	for _, name := range names {
		functions, err := matching(name)
		if err != nil {
			return nil, err
		}
		for _, f := range functions {
			if !slices.ContainsFunc(chosen, func(g Function) bool { return g.Name == f.Name }) {
				chosen = append(chosen, f)
			}
		}
	}
	return chosen, nil
}

func matching(name string) ([]Function, error) {
	f, unknown := Find(name)
	if unknown == nil {
		return []Function{f}, nil
	}
	var functions []Function
	pattern := strings.ToLower(name)
	for _, f := range Functions {
		subject := f.Name
		if strings.Contains(pattern, ".") && !strings.Contains(subject, ".") {
			subject = f.Package + "." + f.Name
		}
		// A malformed pattern matches nothing.
		if ok, _ := path.Match(pattern, subject); ok || f.Package == pattern {
			functions = append(functions, f)
		}
	}
	switch {
	case len(functions) > 0:
		return functions, nil
	case strings.ContainsAny(name, "*?["):
		return nil, fmt.Errorf("no function matches %.60q; isomath list shows them all", name)
	}
	return nil, unknown
}

// nearest returns the few functions with a spelling that is fewest slips of the hand from name.
func nearest(name string) (near []string) {
	const most, longest = 4, 40
	if len(name) > longest {
		return nil
	}
	fewest := slip * (1 + len(name)/5)
	for _, f := range Functions {
		_, bare, _ := strings.Cut(f.Name, ".")
		for _, spelling := range append(f.spellings(), strings.ToLower(f.GoName), bare) {
			switch d := slips(name, spelling); {
			case d > fewest || d >= slip*len(name):
			case d < fewest:
				fewest, near = d, []string{f.Name}
			case !slices.Contains(near, f.Name):
				near = append(near, f.Name)
			}
		}
	}
	return near[:min(len(near), most)]
}

// The cost of adding, dropping or changing a letter, and that of swapping two, which leaves less doubt.
const slip, swap = 3, 2

// slips returns the least cost of turning a into b.
func slips(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = slip * (i + j)
				continue
			}
			d[i][j] = slip + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			if a[i-1] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+swap)
			}
		}
	}
	return d[len(a)][len(b)]
}
