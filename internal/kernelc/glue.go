package kernelc

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"text/template"

	"github.com/isomath/isomath/internal/catalogue"
	"github.com/isomath/isomath/internal/kernelc/ir"
)

//go:embed glue.tmpl
var glueText string

var glueTemplates = template.Must(template.New("").Funcs(template.FuncMap{
	"precisions": func() []ir.Precision { return precisions },
	"module":     func() string { return module },
	"constraint": func() string { return assemblyConstraint },
	"element":    element,
	"anyComplex": func(entries []entry) bool {
		return slices.ContainsFunc(entries, func(e entry) bool { return e.Complex })
	},
	"publicDoc": publicDoc,
}).Parse(glueText))

// glue returns the Go files that connect kernels and assembly to the public API and to the registry.
func glue(functions []catalogue.Function, packages map[string][]entry) map[string]string {
	files := map[string]string{}
	execute := func(dir, name string, data any) {
		var b strings.Builder
		if err := glueTemplates.ExecuteTemplate(&b, name, data); err != nil {
			panic(err)
		}
		files[path.Join(dir, name+"_gen.go")] = b.String()
	}
	for name, entries := range packages {
		for _, file := range []string{"api", "assembly", "portable"} {
			execute(path.Join("specfn", name), file, entries)
		}
	}
	execute("internal/registry", "registry", struct {
		Packages  map[string][]entry
		Functions []catalogue.Function
	}{packages, functions})
	execute("opencl", "funcs", functions)
	return files
}

// element returns the Go type of a function's argument.
func element(f catalogue.Function, p ir.Precision) string {
	if f.Complex {
		return fmt.Sprint("complex", 2*p)
	}
	return fmt.Sprint("float", p)
}

// publicDoc turns the kernel's comment into the exported function's, with the catalogue's bound after its first paragraph.
func publicDoc(e entry) string {
	first, rest, _ := strings.Cut(e.GoName+strings.TrimPrefix(e.Doc, e.Name), "\n\n")
	text := strings.TrimSpace(fmt.Sprintf("%s\n\n%s\n\n%s", strings.TrimSpace(first), e.Bound.Sentence(), rest))
	return "// " + strings.ReplaceAll(text, "\n", "\n// ")
}
