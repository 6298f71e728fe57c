package native

import (
	"bytes"
	"fmt"
	"math"
	"path"
	"strings"

	"github.com/isomath/isomath/internal/kernelc/ir"
)

// Files are the assembly files of one architecture.
type Files struct {
	// Arch ends each file's name.
	Arch string
	// Splat is how many times the pool repeats a 64-bit constant.
	Splat int
	// Include, if not empty, is a header that each file needs.
	Include string
	files   map[string]*File
}

// A File is an assembly file being written. Its functions share one pool of constants.
type File struct {
	importPath string
	splat      int
	text, data bytes.Buffer
	pool       map[uint64]int
	tables     map[string]bool
}

// Open returns a package's file of that name, which it creates if need be.
func (fs *Files) Open(importPath, name string) *File {
	key := path.Join(importPath, name+"_"+fs.Arch+".s")
	if fs.files == nil {
		fs.files = map[string]*File{}
	}
	if fs.files[key] == nil {
		fs.files[key] = &File{importPath: importPath, splat: fs.Splat, pool: map[uint64]int{}, tables: map[string]bool{}}
	}
	return fs.files[key]
}

// Content returns each file's text, to go after a header, by its package's import path and its name.
func (fs *Files) Content() map[string][]byte {
	content := map[string][]byte{}
	for name, f := range fs.files {
		b := bytes.NewBufferString("#include \"textflag.h\"\n")
		if fs.Include != "" {
			fmt.Fprintf(b, "#include %q\n", fs.Include)
		}
		b.Write(f.text.Bytes())
		if len(f.pool) > 0 {
			b.WriteString("\n#define SPLAT(at, a)")
			for i := range f.splat {
				fmt.Fprintf(b, " DATA pool<>+(at+%d)(SB)/8, $a;", 8*i)
			}
			fmt.Fprintf(b, "\n%sGLOBL pool<>(SB), RODATA|NOPTR, $%d\n", f.data.Bytes(), 8*f.splat*len(f.pool))
		}
		content[name] = b.Bytes()
	}
	return content
}

// Header returns the flags and sizes of a function that Go calls.
func Header(frame, args int) string {
	// A small frame fits the space that Go guarantees, so it needs no stack check.
	if frame <= 320 {
		return fmt.Sprintf("NOSPLIT, $%d-%d", frame, args)
	}
	return fmt.Sprintf("0, $%d-%d", frame, args)
}

// Text adds a function. Its header is what follows the name: the flags and the size of the frame.
func (f *File) Text(symbol, header, body string) {
	fmt.Fprintf(&f.text, "\nTEXT %s(SB), %s\n", symbol, header)
	for line := range strings.SplitSeq(body, "\n") {
		if line == "" {
			continue
		} else if !strings.HasSuffix(line, ":") {
			f.text.WriteByte('\t')
		}
		f.text.WriteString(line + "\n")
	}
}

// Pooled returns where in pool<> a constant is, in bytes.
func (f *File) Pooled(quad uint64) int {
	at, ok := f.pool[quad]
	if !ok {
		at = 8 * f.splat * len(f.pool)
		f.pool[quad] = at
		fmt.Fprintf(&f.data, "SPLAT(%d, %#x)\n", at, quad)
	}
	return at
}

// Rows returns the symbol of the Go array that holds t's rows.
func (f *File) Rows(t *ir.Table) string {
	if t.Package == f.importPath {
		return "·" + t.Symbol
	}
	return strings.NewReplacer(".", "·", "/", "∕").Replace(t.Package) + "·" + t.Symbol
}

// Columns returns the symbol of a copy of t that goes column by column. Each column is padded to a multiple of 64 bytes, the stride.
func (fs *Files) Columns(t *ir.Table, p ir.Precision) (symbol string, stride int) {
	symbol, stride = Symbol(t.Decl, fmt.Sprint("columns", p)), (t.Rows()*p.Bytes()+63)&^63
	f := fs.Open(t.Package, "columns")
	if f.tables[symbol] {
		return symbol, stride
	}
	if len(f.tables) == 0 {
		f.text.WriteString("\n#define QUADS(at, a, b, c, d) DATA TABLE+(at)(SB)/8, $a; DATA TABLE+(at+8)(SB)/8, $b; DATA TABLE+(at+16)(SB)/8, $c; DATA TABLE+(at+24)(SB)/8, $d\n")
	}
	f.tables[symbol] = true
	quads := make([]uint64, t.Width*stride/8)
	for i, x := range t.Words {
		at := i%t.Width*stride + i/t.Width*p.Bytes()
		quads[at/8] |= Bits(x, p) << (at % 8 * 8)
	}
	fmt.Fprintf(&f.text, "\n#define TABLE %s\n", symbol)
	for i := 0; i < len(quads); i += 4 {
		if q := quads[i:]; q[0]|q[1]|q[2]|q[3] != 0 {
			fmt.Fprintf(&f.text, "QUADS(%d, %#x, %#x, %#x, %#x)\n", 8*i, q[0], q[1], q[2], q[3])
		}
	}
	fmt.Fprintf(&f.text, "GLOBL TABLE(SB), RODATA|NOPTR, $%d\n#undef TABLE\n", 8*len(quads))
	return symbol, stride
}

// Bits returns the bits of x in precision p.
func Bits(x float64, p ir.Precision) uint64 {
	if p == ir.F32 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// Quad returns the 64 bits that repeat in a vector of the constant x. A true boolean is all ones.
func Quad(kind ir.Kind, x float64, p ir.Precision) uint64 {
	const twice = 1<<32 + 1
	switch {
	case kind == ir.Bool:
		return -uint64(x)
	case kind != ir.Float:
		return uint64(uint32(int32(x))) * twice
	case p == ir.F32:
		return Bits(x, p) * twice
	}
	return Bits(x, p)
}
