package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAFailureLeavesTheOldSet(t *testing.T) {
	dir := t.TempDir()
	first := filepath.Join(dir, "first")
	if err := Write(File{first, []byte("old")}); err != nil {
		t.Fatal(err)
	}
	for _, second := range []string{filepath.Join(dir, "missing", "second"), dir} {
		err := Write(File{first, []byte("new")}, File{second, nil})
		content, _ := os.ReadFile(first)
		if entries, _ := os.ReadDir(dir); err == nil || string(content) != "old" || len(entries) != 1 {
			t.Errorf("error %v, content %q, directory %v", err, content, entries)
		}
	}
}
