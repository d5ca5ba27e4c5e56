import { runCli } from '../support/product.ts';

/** The report, with its checks by name. `text` is all that both forms print. */
export function doctor(env, ...args) {
  const [json, plain] = [runCli(['doctor', '--json', ...args], env), runCli(['doctor', ...args], env)];
  const report = JSON.parse(json.stdout);
  const checks = Object.fromEntries(report.checks.map((check) => [check.name, check]));
  return {
    ...report,
    checks,
    statuses: [json.status, plain.status],
    text: json.stdout + json.stderr + plain.stdout + plain.stderr,
  };
}
