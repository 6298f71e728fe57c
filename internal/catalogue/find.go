package catalogue

import (
	"fmt"
	"slices"
	"strings"
)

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
