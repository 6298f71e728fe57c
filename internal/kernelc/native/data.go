package native

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"

	"github.com/isomath/isomath/internal/kernelc/ir"
)

// PoolBytes is the size of a constant in a pool, which repeats it. AVX2 instructions then take it with no broadcast.
const PoolBytes = 32

// Data is the constants and the copies of tables that every architecture's code reads. The zero value is empty.
type Data struct {
	symbols map[string]*datum
}

// A datum is the content of a symbol.
type datum struct {
	importPath string
	quads      []uint64
	places     map[uint64]int // of a pool: the index of each quad
}

func (d *Data) open(importPath, symbol string) (_ *datum, isNew bool) {
	if d.symbols == nil {
		d.symbols = map[string]*datum{}
	}
	if isNew = d.symbols[symbol] == nil; isNew {
		d.symbols[symbol] = &datum{importPath: importPath}
	}
	return d.symbols[symbol], isNew
}

// Pooled returns the symbol of a package's pool for one precision, and where in it a constant is.
func (d *Data) Pooled(importPath string, p ir.Precision, quad uint64) (symbol string, at int) {
	symbol = Symbol(ir.Decl{Package: importPath, Name: fmt.Sprint("pool", p)})
	pool, isNew := d.open(importPath, symbol)
	if isNew {
		pool.places = map[uint64]int{}
	}
	if _, known := pool.places[quad]; !known {
		pool.places[quad], pool.quads = len(pool.quads), append(pool.quads, quad)
	}
	return symbol, PoolBytes * pool.places[quad]
}

// Columns returns the symbol of a copy of t that goes column by column. Each column is padded to a multiple of 64 bytes, the stride.
func (d *Data) Columns(t *ir.Table, p ir.Precision) (symbol string, stride int) {
	symbol, stride = Symbol(t.Decl, fmt.Sprint("columns", p)), (t.Rows()*p.Bytes()+63)&^63
	if columns, isNew := d.open(t.Package, symbol); isNew {
		columns.quads = make([]uint64, t.Width*stride/8)
		for i, x := range t.Words {
			at := i%t.Width*stride + i/t.Width*p.Bytes()
			columns.quads[at/8] |= Bits(x, p) << (at % 8 * 8)
		}
	}
	return symbol, stride
}

const dataMacros = `#include "textflag.h"

#define Q(i, a, b, c, d) DATA S+(32*i)(SB)/8, $a; DATA S+(32*i+8)(SB)/8, $b; DATA S+(32*i+16)(SB)/8, $c; DATA S+(32*i+24)(SB)/8, $d
#define R(i, a) Q(i, a, a, a, a)
`

// Content returns each package's file of data, to go after a header, by its import path and its name.
func (d *Data) Content() map[string][]byte {
	content := map[string][]byte{}
	for _, symbol := range slices.Sorted(maps.Keys(d.symbols)) {
		datum := d.symbols[symbol]
		name := path.Join(datum.importPath, "data_gen.s")
		if content[name] == nil {
			content[name] = []byte(dataMacros)
		}
		b, size := bytes.NewBuffer(content[name]), 8*len(datum.quads)
		fmt.Fprintf(b, "\n#define S %s\n", symbol)
		for i, quad := range datum.quads {
			if q := datum.quads[i:]; datum.places != nil {
				fmt.Fprintf(b, "R(%d,%#x)\n", i, quad)
				size = PoolBytes * len(datum.quads)
			} else if i%4 == 0 && q[0]|q[1]|q[2]|q[3] != 0 {
				fmt.Fprintf(b, "Q(%d,%#x,%#x,%#x,%#x)\n", i/4, q[0], q[1], q[2], q[3])
			}
		}
		fmt.Fprintf(b, "GLOBL S(SB), RODATA|NOPTR, $%d\n#undef S\n", size)
		content[name] = b.Bytes()
	}
	return content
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
