import { chances } from "evenhand/full";

postMessage(chances("4d6dl1", 15).atLeast.fraction);
