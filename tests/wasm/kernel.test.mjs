// Builds kernel.rs with and without vector instructions, and runs both. RUSTC names the compiler.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

test("the WebAssembly kernel agrees with the plain one", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "ddz-kernel-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const [vectors, plain] = ["+simd128", "-simd128"].map((feature) => {
    const output = join(folder, "kernel.wasm");
    execFileSync(process.env.RUSTC ?? "rustc", [
      fileURLToPath(new URL("kernel.rs", import.meta.url)),
      ...["--edition=2024", "--crate-type=cdylib", "--target=wasm32-unknown-unknown"],
      ...["-Copt-level=z", `-Ctarget-feature=${feature}`, "-o", output],
    ]);
    return new WebAssembly.Instance(new WebAssembly.Module(readFileSync(output))).exports;
  });
  assert.deepEqual([vectors.has_vectors(), plain.has_vectors()], [1, 0]);

  const digests = (kernel) => Array.from({ length: 100 }, (_, seed) => kernel.digest(seed));
  assert.deepEqual(digests(vectors), digests(plain));
  assert.equal(new Set(digests(plain)).size, 100);
});
