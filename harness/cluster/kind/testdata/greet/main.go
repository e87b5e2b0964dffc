// Command greet prints its arguments, to show that an image made of files runs.
package main

import (
	"fmt"
	"os"
)

func main() {
	fmt.Println("hello", os.Args[1:])
}
