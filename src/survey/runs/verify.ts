import { loadSurvey } from "./load";

export function verifySurvey(run: string): string[] {
  loadSurvey(run);
  return [];
}
