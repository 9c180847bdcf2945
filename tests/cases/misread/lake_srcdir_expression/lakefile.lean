import Lake
open Lake DSL
package app
def src : System.FilePath := "v2"
lean_lib Util where srcDir := src
lean_lib App
