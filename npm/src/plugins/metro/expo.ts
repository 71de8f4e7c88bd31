// When Expo exports an app, its serializer gives a list of files, which it may already have compiled to bytecode.
import { createRequire } from "node:module";
import path from "node:path";
import type { Graph } from "./serializer.js";

export interface Export {
  artifacts: { type: string; filename: string; source: string | Buffer }[];
}

type Compiler = (projectRoot: string, script: object, map?: object) => Promise<void>;

/** The list of files, if that is what a serializer gave. The development server asks for it as JSON. */
export function asExport(result: unknown): Export | undefined {
  const value: unknown = typeof result === "string" && result.startsWith('{"') ? JSON.parse(result) : result;
  return typeof value === "object" && value !== null && "artifacts" in value ? (value as Export) : undefined;
}

/** Expo's own step from a script and its map to bytecode, in the versions that have it apart. */
function findCompiler(projectRoot: string): Compiler | undefined {
  try {
    const fromExpo = createRequire(createRequire(path.join(projectRoot, "package.json")).resolve("expo/package.json"));
    const folder = path.dirname(fromExpo.resolve("@expo/metro-config/package.json"));
    const loaded = fromExpo(path.join(folder, "build/serializer/hermesArtifacts.js")) as Record<string, Compiler>;
    return loaded.transformJsAssetToHermesBytecodeAsync;
  } catch (error) {
    if ((error as { code?: string }).code === "MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}

/** Runs a serializer. If it would have made bytecode, that step is put off and returned. */
export async function withoutBytecode(
  { transformOptions }: Graph,
  projectRoot: string,
  serialize: () => unknown,
): Promise<{ result: unknown; toBytecode?: (script: object, map?: object) => Promise<void> }> {
  const custom = transformOptions.customTransformOptions;
  const { platform } = transformOptions as { platform?: string };
  const wantsBytecode =
    custom?.engine === "hermes" && platform !== "web" && ["1", "true"].includes(String(custom.bytecode));
  const compiler = wantsBytecode ? findCompiler(projectRoot) : undefined;
  if (!compiler) return { result: await serialize() };
  transformOptions.customTransformOptions = { ...custom, bytecode: undefined };
  try {
    return { result: await serialize(), toBytecode: (script, map) => compiler(projectRoot, script, map) };
  } finally {
    transformOptions.customTransformOptions = custom;
  }
}
