// Package clc writes kernels as OpenCL C that keeps the source's functions, names and comments.
//
// Each Go file becomes a file of the same name. A table, and a function
// that looks one up or is bound to one, get files of their own, so that a program
// includes only what it uses. NAME.cl at the top is the one that users include.
package clc

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/isomath/isomath/internal/kernelc/ir"
)

//go:embed prelude.cl
var prelude string

const preludeFile = "prelude.cl"

// A Library collects OpenCL C files.
type Library struct {
	files   map[string]*file
	written map[string]ir.Decl // by C name
	staged  map[*ir.Func][]*ir.Table
}

// A file has one section for each precision.
type file struct {
	includes map[string]bool
	sections map[ir.Precision]string
}

// NewLibrary returns an empty library.
func NewLibrary() *Library {
	return &Library{files: map[string]*file{}, written: map[string]ir.Decl{}, staged: map[*ir.Func][]*ir.Table{}}
}

// Add writes an entry point and all that it needs. It becomes iso_NAME, or iso_NAMEf for float.
func (l *Library) Add(f *ir.Func) (err error) {
	defer ir.Catch(&err)
	w := l.writer(f.Name+".cl", f.Precision)
	callee := w.need(f)
	public := "iso_" + f.Name
	if f.Precision == ir.F32 {
		public += "f"
	}

	var members, copies, args []string
	bytes := 0
	for _, t := range l.staged[f] {
		layout := layOut(t, f.Precision)
		bytes += layout.bytes()
		members = append(members, fmt.Sprintf("    %s %s[ISO_STAGED_LENGTH(%d)];\n", layout.unitType(), t.Name, layout.length()))
		copies = append(copies, fmt.Sprintf("    %s(tables->%s);\n", w.name("stage_"+t.Name), t.Name))
		args = append(args, "tables->"+t.Name)
	}
	if bytes > guaranteedLocalBytes {
		ir.Refuse(f.Pos, "%s stages %d bytes of tables, and OpenCL guarantees only %d of local memory", f.Name, bytes, guaranteedLocalBytes)
	}
	if len(members) == 0 {
		members = []string{"    char unused;\n"}
	}
	w.printf("\ntypedef struct {\n%s} %s_tables;\n", strings.Join(members, ""), public)
	w.printf("\nISO_FUNC void %s_stage(__local %[1]s_tables *tables) {\n%s    barrier(CLK_LOCAL_MEM_FENCE);\n}\n", public, strings.Join(copies, ""))

	var names, params []string
	element := w.float() + map[ir.Kind]string{ir.Struct: "2"}[f.Result.Kind]
	for _, param := range f.Params {
		names, params = append(names, variable(param)), append(params, element+" "+variable(param))
	}
	body := fmt.Sprintf("return %s(%s);", callee, strings.Join(append(args, names...), ", "))
	if f.Result.Kind == ir.Struct {
		body = fmt.Sprintf("%s value = %s(%s);\n    return (%s)(value.Re, value.Im);", w.typeName(f.Result), callee,
			strings.Join(append(args, fmt.Sprintf("(%s){%s.x, %[2]s.y}", w.typeName(f.Result), names[0])), ", "), element)
	}
	w.printf("\nISO_FUNC %s %s_with(__local const %[2]s_tables *tables, %s) {\n    %s\n}\n", element, public, strings.Join(params, ", "), body)
	w.printf("\n// Call it after ISO_STAGE(%s).\n#define %[1]s(%s) %[1]s_with(&%[1]s_staged, %[2]s)\n", public, strings.Join(names, ", "))
	w.flush()
	return nil
}

// Files returns each file's content, to go after a header, by its slash-separated path.
func (l *Library) Files() map[string][]byte {
	out := map[string][]byte{preludeFile: guarded(preludeFile, "\n"+prelude)}
	for name, f := range l.files {
		var b strings.Builder
		b.WriteString("\n")
		for _, include := range slices.Sorted(maps.Keys(f.includes)) {
			fmt.Fprintf(&b, "#include %q\n", include)
		}
		for _, p := range []ir.Precision{ir.F64, ir.F32} {
			if f.sections[p] != "" {
				fmt.Fprintf(&b, "\n#ifdef ISO_F%d\n%s\n#endif\n", p, f.sections[p])
			}
		}
		out[name] = guarded(name, b.String())
	}
	return out
}

var notIdentifier = regexp.MustCompile(`\W`)

func guarded(name, text string) []byte {
	guard := "ISO_" + strings.ToUpper(notIdentifier.ReplaceAllString(name, "_"))
	return fmt.Appendf(nil, "#ifndef %s\n#define %[1]s\n%s\n#endif\n", guard, text)
}

// A writer builds one declaration. What that needs is flushed first, and so comes before it.
type writer struct {
	*Library
	file      *file
	precision ir.Precision
	text      strings.Builder
	tables    []*ir.Table // the staged tables that the declaration reads, directly or not
}

func (l *Library) writer(name string, p ir.Precision) *writer {
	if l.files[name] == nil {
		l.files[name] = &file{includes: map[string]bool{preludeFile: true}, sections: map[ir.Precision]string{}}
	}
	return &writer{Library: l, file: l.files[name], precision: p}
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.text, format, args...) }

func (w *writer) flush() { w.file.sections[w.precision] += w.text.String() }

func (w *writer) name(base string) string { return fmt.Sprintf("iso_%s_f%d", base, w.precision) }

func (w *writer) float() string {
	if w.precision == ir.F32 {
		return "float"
	}
	return "double"
}

// declare makes w's file include a declaration, and has write produce it the first time.
func (w *writer) declare(d ir.Decl, name, home string, write func(*writer)) string {
	if w.files[home] != w.file && !w.file.includes[home] {
		if w.reaches(home, w.file) {
			ir.Refuse(d.Pos, "%s and the file that uses %s would include each other; move one of their functions", home, d.Name)
		}
		w.file.includes[home] = true
	}
	if first, ok := w.written[name]; !ok {
		w.written[name] = d
		inner := w.writer(home, w.precision)
		inner.printf("\n")
		inner.comment("", d.Doc)
		write(inner)
		inner.flush()
	} else if first.Pos != d.Pos {
		ir.Refuse(d.Pos, "%s is also declared at %s, and OpenCL C has one namespace", d.Name, first.Pos)
	}
	return name
}

// reaches reports whether the named file is target or includes it, directly or not.
func (l *Library) reaches(name string, target *file) bool {
	f := l.files[name]
	return f == target || f != nil && slices.ContainsFunc(slices.Collect(maps.Keys(f.includes)), func(next string) bool { return l.reaches(next, target) })
}

// home returns the path, without extension, of the file that mirrors d's Go file.
func home(d ir.Decl) string {
	return path.Join(path.Base(d.Package), strings.TrimSuffix(filepath.Base(d.Pos.Filename), ".go"))
}

func (w *writer) comment(indent, text string) {
	for line := range strings.Lines(text) {
		w.printf("%s%s\n", indent, strings.TrimRight("// "+line, " \n"))
	}
}

func (w *writer) typeName(t ir.Type) string {
	switch t.Kind {
	case ir.Float:
		return w.float()
	case ir.Bool:
		return "bool"
	case ir.Words:
		if t.Fixed {
			return "__constant " + w.float() + " *"
		}
		return "const " + w.float() + " *"
	case ir.Struct:
		r := t.Record
		return w.declare(r.Decl, w.name(r.Name), home(r.Decl)+".cl", func(w *writer) {
			w.printf("typedef struct {\n")
			for _, field := range r.Fields {
				w.printf("    %s;\n", w.declaration(field))
			}
			w.printf("} %s;\n", w.name(r.Name))
		})
	default:
		return "int"
	}
}
