// Package src embeds the generated OpenCL C.
package src

import "embed"

// Files is this directory's OpenCL C. NAME.cl declares iso_NAME for double and iso_NAMEf for float.
//
//go:embed *.cl */*.cl
var Files embed.FS
